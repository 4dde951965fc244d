#include "app/editor/shell/desktop.h"

#include "core/base/platform.h"
#include "core/base/windows.h"

#include <shlobj.h>
#include <wrl/client.h>

// A laptop's driver reads these names from the program, and then gives it the faster of two GPUs.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(readability-identifier-naming)

namespace lacquer::editor::desktop {
namespace {

using Microsoft::WRL::ComPtr;
using platform::to_utf16;

HWND editor_window() {
    for (HWND window = nullptr; (window = FindWindowExW(nullptr, window, L"GLFW30", nullptr));)
        if (DWORD process = 0;
            GetWindowThreadProcessId(window, &process) && process == GetCurrentProcessId() && IsWindowVisible(window))
            return window;
    return nullptr;
}

fs::path path_of(IShellItem* item) {
    wchar_t* name = nullptr;
    fs::path path = SUCCEEDED(item->GetDisplayName(SIGDN_FILESYSPATH, &name)) ? name : L"";
    CoTaskMemFree(name);
    return path;
}

void set_up(IFileDialog* dialog, const FileRequest& request) {
    dialog->SetTitle(to_utf16(request.title).c_str());
    dialog->SetFileName(to_utf16(request.suggested_name).c_str());
    if (ComPtr<IShellItem> folder; SUCCEEDED(SHCreateItemFromParsingName(resolved_path(request.folder).c_str(), nullptr,
                                                                         IID_PPV_ARGS(folder.GetAddressOf()))))
        dialog->SetFolder(folder.Get());
    dialog->SetOptions(FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST |
                       (request.saving           ? FOS_OVERWRITEPROMPT
                        : request.picks_folder() ? FOS_PICKFOLDERS
                                                 : FOS_ALLOWMULTISELECT | FOS_FILEMUSTEXIST));
    if (request.extensions.empty())
        return;
    const std::wstring patterns = to_utf16("*." + join(request.extensions, ";*."));
    const std::array<COMDLG_FILTERSPEC, 2> types{{{L"Supported files", patterns.c_str()}, {L"All files", L"*.*"}}};
    dialog->SetFileTypes(types.size(), types.data());
    dialog->SetDefaultExtension(to_utf16(request.extensions.front()).c_str());
}

std::vector<fs::path> files_chosen_in(IFileDialog* dialog) {
    std::vector<fs::path> files;
    ComPtr<IFileOpenDialog> opening;
    ComPtr<IShellItemArray> items;
    ComPtr<IShellItem> item;
    if (SUCCEEDED(dialog->QueryInterface(IID_PPV_ARGS(opening.GetAddressOf()))) &&
        SUCCEEDED(opening->GetResults(items.GetAddressOf()))) {
        for (DWORD i = 0; SUCCEEDED(items->GetItemAt(i, item.ReleaseAndGetAddressOf())); ++i)
            files.push_back(path_of(item.Get()));
    } else if (SUCCEEDED(dialog->GetResult(item.GetAddressOf()))) {
        files.push_back(path_of(item.Get()));
    }
    return files;
}

BOOL CALLBACK close_window(HWND window, LPARAM /*unused*/) {
    PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

std::optional<std::vector<fs::path>> run_dialog(const FileRequest& request, const std::stop_token& stop) {
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(request.saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf()))))
        return std::nullopt;
    set_up(dialog.Get(), request);
    const std::stop_callback on_stop(stop,
                                     [thread = GetCurrentThreadId()] { EnumThreadWindows(thread, close_window, 0); });
    const HRESULT result = dialog->Show(editor_window());
    if (result == HRESULT_FROM_WIN32(ERROR_CANCELLED))
        return std::vector<fs::path>();
    return SUCCEEDED(result) ? std::optional(files_chosen_in(dialog.Get())) : std::nullopt;
}

} // namespace

void leave_own_console() {
    if (DWORD process = 0; GetConsoleProcessList(&process, 1) == 1)
        FreeConsole();
}

void show_fatal_error(const std::string& message) {
    MessageBoxW(nullptr, to_utf16(message + ".").c_str(), L"Lacquer cannot go on",
                MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

std::vector<FontFile> find_fonts(Typeface typeface) {
    // The last two are Windows's own fonts for Japanese, Chinese and Korean.
    const std::array<Names, 5> names{{{"Inter-Regular.otf"},
                                      {"Inter-SemiBold.otf"},
                                      {"forkawesome-webfont.ttf"},
                                      {"YuGothM.ttc", "msyh.ttc", "malgun.ttf"},
                                      {"YuGothB.ttc", "msyhbd.ttc", "malgunbd.ttf"}}};
    std::array<wchar_t, MAX_PATH> system{};
    GetWindowsDirectoryW(system.data(), system.size());
    const fs::path folder =
        (typeface < Typeface::cjk ? platform::executable_path().parent_path() : fs::path(system.data())) / "fonts";
    std::vector<FontFile> files;
    for (const std::string& name : names.at(static_cast<std::size_t>(typeface)))
        if (std::error_code ignored; fs::exists(folder / name, ignored))
            files.push_back({(folder / name).string()});
    return files;
}

bool has_file_dialog() {
    return true;
}

std::optional<std::vector<fs::path>> ask_for_files(const FileRequest& request, const std::stop_token& stop) {
    if (FAILED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE)))
        return std::nullopt;
    std::optional<std::vector<fs::path>> files = run_dialog(request, stop);
    CoUninitialize();
    return files;
}

} // namespace lacquer::editor::desktop
