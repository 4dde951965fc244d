#include "core/base/platform.h"

#include "core/base/error.h"
#include "core/base/windows.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <shlobj.h>
#include <shlwapi.h>

#include <algorithm>
#include <csignal>

namespace lacquer::platform {
namespace fs = std::filesystem;
namespace {

/// No path is longer than this, in UTF-16 units.
constexpr DWORD longest_path = 32768;

/// Returns the text that a function writes into a buffer, given the function returns its length.
template <class Fill>
std::wstring text_from(const Fill& fill) {
    std::wstring text(longest_path, L'\0');
    const DWORD length = fill(text.data(), longest_path);
    return text.substr(0, length < longest_path ? length : 0);
}

/// The variable wins over the system's setting, so that a script can keep Lacquer's files apart.
fs::path user_folder(const wchar_t* variable, const KNOWNFOLDERID& id) {
    fs::path folder =
        text_from([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(variable, text, size); });
    if (wchar_t* known = nullptr; folder.empty()) {
        folder = SUCCEEDED(SHGetKnownFolderPath(id, 0, nullptr, &known)) ? known : fs::temp_directory_path();
        CoTaskMemFree(known);
    }
    return folder;
}

/// Returns the files that match a pattern with * or ? in any of its parts. As in a Unix shell, hidden ones do not.
std::vector<fs::path> expand_wildcards(const fs::path& pattern) {
    if (pattern.native().find_first_of(L"*?") == std::wstring::npos || !pattern.has_relative_path())
        return {pattern};
    const std::wstring name = pattern.filename();
    std::vector<fs::path> files;
    for (const fs::path& folder : expand_wildcards(pattern.parent_path())) {
        WIN32_FIND_DATAW entry{};
        HANDLE search = FindFirstFileW((folder / name).c_str(), &entry);
        if (search == INVALID_HANDLE_VALUE)
            continue;
        // The search also matches 8.3 names, by which *.tif would find a.tiff.
        for (bool found = true; found; found = FindNextFileW(search, &entry))
            if (entry.cFileName[0] != L'.' && (entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) == 0 &&
                PathMatchSpecW(entry.cFileName, name.c_str()))
                files.push_back(folder / entry.cFileName);
        FindClose(search);
    }
    std::ranges::sort(files);
    return files;
}

/// Removes the prefix that turns off the parsing of a path, which users do not expect to see.
std::wstring without_verbatim_prefix(const std::wstring& path) {
    constexpr std::wstring_view network = LR"(\\?\UNC\)";
    constexpr std::wstring_view local = LR"(\\?\)";
    return path.starts_with(network) ? LR"(\\)" + path.substr(network.size())
                                     : path.substr(path.starts_with(local) ? local.size() : 0);
}

} // namespace

const std::array<int, 3> termination_signals{SIGINT, SIGTERM, SIGBREAK};

const char* const how_to_get_ffmpeg = "run \"winget install ffmpeg\", or get ffmpeg.exe and ffprobe.exe from "
                                      "https://ffmpeg.org/download.html and put them beside lacquer.exe";
const char* const how_to_get_opengl =
    "Install the latest driver from NVIDIA, AMD or Intel. In a virtual machine or a remote desktop without one, put "
    "Mesa's opengl32.dll and its libraries beside lacquer.exe to render on the CPU";

std::wstring to_utf16(std::string_view text, UINT code_page) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(code_page, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    std::string narrow(3 * text.size(), '\0');
    narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                      static_cast<int>(narrow.size()), nullptr, nullptr));
    return narrow;
}

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    // The console outlives the program, so it gets its code page back.
    static const UINT code_page = GetConsoleOutputCP();
    std::atexit([] { SetConsoleOutputCP(code_page); });
    SetConsoleOutputCP(CP_UTF8);
    // Redirected output has the same bytes on every system.
    for (std::FILE* stream : {stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);

    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        const std::wstring word = without_verbatim_prefix(words[i]);
        const std::vector<fs::path> files = expand_wildcards(word);
        for (const fs::path& file : files.empty() ? std::vector<fs::path>{word} : files)
            arguments.push_back(to_utf8(file.native()));
    }
    LocalFree(static_cast<void*>(words));
    return arguments;
}

std::wstring decode_file_name(std::string_view name) {
    if (std::wstring wide = to_utf16(name); to_utf8(wide) == name)
        return wide;
    DWORD code_page = 1252;
    GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER,
                   reinterpret_cast<wchar_t*>(&code_page), sizeof code_page / sizeof(wchar_t));
    return to_utf16(name, code_page);
}

fs::path absolute_path(const fs::path& path) {
    return text_from([&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
}

fs::path canonical_path(const fs::path& path) {
    fs::path absolute = absolute_path(path);
    HANDLE file = CreateFileW(absolute.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        // The parent of a server's name would be the current drive.
        const fs::path parent = absolute.parent_path();
        return parent.has_relative_path() ? canonical_path(parent) / absolute.filename() : absolute;
    }
    const std::wstring real =
        text_from([&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file, text, size, 0); });
    CloseHandle(file);
    return real.empty() ? absolute : fs::path(without_verbatim_prefix(real));
}

std::FILE* open_file(const fs::path& path, const char* mode) {
    // N keeps the file from child processes, which would stop it from being renamed.
    return _wfopen(path.c_str(), (to_utf16(mode) + L'N').c_str());
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    // A file cannot be replaced while it is open, and virus scanners and indexers open every new file for a moment.
    constexpr int attempts = 20;
    for (int attempt = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         ++attempt) {
        const DWORD error = GetLastError();
        if (attempt == attempts || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
            return {static_cast<int>(error), std::system_category()};
        Sleep(25);
    }
    return {};
}

std::optional<std::int64_t> write_time(const fs::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA data{};
    if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data))
        return std::nullopt;
    return std::int64_t{data.ftLastWriteTime.dwHighDateTime} << 32 | data.ftLastWriteTime.dwLowDateTime;
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

std::size_t memory_bytes() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

bool has_display() {
    return true;
}

bool is_terminal(std::FILE* file) {
    DWORD mode = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library returns a handle as an integer.
    auto* const console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

fs::path home_folder() {
    return user_folder(L"USERPROFILE", FOLDERID_Profile);
}

fs::path config_folder() {
    return user_folder(L"APPDATA", FOLDERID_RoamingAppData) / "Lacquer";
}

fs::path data_folder() {
    return config_folder();
}

fs::path state_folder() {
    return user_folder(L"LOCALAPPDATA", FOLDERID_LocalAppData) / "Lacquer";
}

fs::path cache_folder() {
    return state_folder() / "cache";
}

fs::path executable_path() {
    return text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

void* load_symbol(const std::string& library, const char* name) {
    HMODULE module = LoadLibraryExW(to_utf16(library).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const FARPROC function = module ? GetProcAddress(module, name) : nullptr;
    if (!function)
        throw Error("{} with {} cannot be loaded", library, name);
    return reinterpret_cast<void*>(function);
}

FileLock::FileLock(const fs::path& path) {
    // Nothing else can open the file while it is held, but its holder can delete it.
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS, 0, nullptr);
    if (file != INVALID_HANDLE_VALUE)
        descriptor_ = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_NOINHERIT);
}

FileLock::~FileLock() {
    if (held())
        _close(descriptor_);
}

} // namespace lacquer::platform
