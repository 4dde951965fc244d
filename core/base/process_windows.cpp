// The child processes of platform.h.
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/base/windows.h"

#include <algorithm>
#include <atomic>

namespace lacquer::platform {
namespace {

struct CloseOwned {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, CloseOwned>;

/// Finds only .exe files, because the arguments of a batch file cannot be quoted safely.
std::optional<fs::path> find_program(const std::string& program) {
    if (fs::path(program).has_parent_path())
        return extension_of(program) == "exe" ? std::optional<fs::path>(program) : std::nullopt;
    const wchar_t* const variable = _wgetenv(L"PATH");
    const std::string folders = replace_all(to_utf8(variable ? variable : L""), "\"", "");
    std::vector<fs::path> places{executable_path().parent_path()};
    for (const std::string_view folder : split(folders, ';'))
        places.emplace_back(folder);
    for (const fs::path& place : places)
        if (std::error_code ignored; place.has_root_directory() && fs::exists(place / (program + ".exe"), ignored))
            return place / (program + ".exe");
    return std::nullopt;
}

/// Quotes an argument so that the C library of the child splits it off unchanged. Backslashes are literal, except
/// before a quotation mark, where they must be doubled.
std::string quoted_argument(std::string_view argument) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"')
            text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

struct Pipe {
    Pipe() {
        constexpr DWORD buffer_bytes = 1 << 20;
        HANDLE from = nullptr;
        HANDLE to = nullptr;
        CreatePipe(&from, &to, nullptr, buffer_bytes);
        reading.reset(from);
        writing.reset(to);
    }

    OwnedHandle reading;
    OwnedHandle writing;
};

OwnedHandle temporary_file() {
    static std::atomic<int> serial = 0;
    const fs::path file = fs::temp_directory_path() / fmt::format("lacquer-{}-{}.log", process_id(), serial++);
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ | FILE_APPEND_DATA, 0, nullptr, CREATE_ALWAYS,
                                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Starts a program with these as its standard input, output and error. Returns null on failure, with the last error
/// set.
OwnedHandle start(const fs::path& program, std::wstring command_line, std::array<HANDLE, 3> streams) {
    // Without this list, the child would also inherit the pipes that other threads are making, and keep them open.
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    std::vector<std::byte> memory(bytes);
    auto* const inherited = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory.data());
    InitializeProcThreadAttributeList(inherited, 1, 0, &bytes);
    UpdateProcThreadAttribute(inherited, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, static_cast<void*>(streams.data()),
                              sizeof streams, nullptr, nullptr);
    for (HANDLE stream : streams)
        SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

    STARTUPINFOEXW startup{{.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = streams[0],
                            .hStdOutput = streams[1],
                            .hStdError = streams[2]},
                           inherited};
    PROCESS_INFORMATION child{};
    CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, TRUE,
                   EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr, nullptr, &startup.StartupInfo, &child);
    const OwnedHandle thread(child.hThread);
    DeleteProcThreadAttributeList(inherited);
    return OwnedHandle(child.hProcess);
}

} // namespace

bool is_on_path(const std::string& program) {
    return find_program(program).has_value();
}

struct Process::Handles {
    OwnedHandle process;
    OwnedHandle output;
    OwnedHandle errors = temporary_file();
    /// Two threads may end the input, and only one may close it.
    std::atomic<HANDLE> input = nullptr;
};

Process::Process(const std::vector<std::string>& arguments) : handles_(std::make_unique<Handles>()) {
    const std::optional<fs::path> program = find_program(arguments[0]);
    if (!program)
        throw Error("{} cannot be started: there is no such program", arguments[0]);
    Names words;
    std::ranges::transform(arguments, std::back_inserter(words), quoted_argument);
    Pipe input;
    Pipe output;
    handles_->process = start(*program, to_utf16(join(words, " ")),
                              {input.reading.get(), output.writing.get(), handles_->errors.get()});
    if (!handles_->process)
        throw Error("{} cannot be started: {}", arguments[0],
                    std::system_category().message(static_cast<int>(GetLastError())));
    handles_->input = input.writing.release();
    handles_->output = std::move(output.reading);
}

Process::~Process() {
    TerminateProcess(handles_->process.get(), 1);
    wait();
}

std::size_t Process::read(std::span<char> buffer, const std::stop_token& stop) const {
    // A read from a pipe has no timeout, but it ends with the process.
    const std::stop_callback on_stop(stop, [this] { TerminateProcess(handles_->process.get(), 1); });
    std::size_t filled = 0;
    for (DWORD count = 0; filled < buffer.size(); filled += count)
        if (!ReadFile(handles_->output.get(), &buffer[filled], std::min<std::size_t>(buffer.size() - filled, 1 << 20),
                      &count, nullptr))
            break;
    return filled;
}

bool Process::write(std::span<const char> bytes) const {
    for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count))
        if (!WriteFile(handles_->input, bytes.data(), std::min<std::size_t>(bytes.size(), 1 << 20), &count, nullptr))
            return false;
    return true;
}

void Process::end_input() const {
    const OwnedHandle input(handles_->input.exchange(nullptr));
}

std::optional<int> Process::wait() {
    end_input();
    WaitForSingleObject(handles_->process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(handles_->process.get(), &status);
    // A crash gives a code from 0xC0000000 to 0xC000FFFF.
    constexpr DWORD crash = 0xC000;
    return status >> 16 == crash ? std::nullopt : std::optional(static_cast<int>(status));
}

std::string Process::errors() const {
    std::string text(4096, '\0');
    const DWORD size = GetFileSize(handles_->errors.get(), nullptr);
    OVERLAPPED from{};
    from.Offset = size - std::min<DWORD>(size, text.size());
    DWORD count = 0;
    ReadFile(handles_->errors.get(), text.data(), text.size(), &count, &from);
    return replace_all(text.substr(0, count), "\r\n", "\n");
}

} // namespace lacquer::platform
