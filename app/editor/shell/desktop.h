#pragma once

#include "core/base/files.h"
#include "core/base/text.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace lacquer::editor {

struct FileRequest {
    std::string title;
    bool saving = false;
    fs::path folder;
    std::string suggested_name;
    /// The accepted extensions. The first is appended to a saved name that has none of them. If empty, a folder is
    /// requested.
    Names extensions;
    std::function<void(const std::vector<fs::path>&)> on_chosen;

    [[nodiscard]] bool picks_folder() const { return extensions.empty() && !saving; }
};

} // namespace lacquer::editor

/// What the editor needs from the system's desktop. desktop_linux.cpp and desktop_windows.cpp implement it.
namespace lacquer::editor::desktop {

/// Closes a console window that the system opened only for this program.
void leave_own_console();

/// Shows why the editor cannot go on, on a system where nobody sees its standard error.
void show_fatal_error(const std::string& message);

enum class Typeface { text, strong, icons, cjk, cjk_strong };

struct FontFile {
    std::string path;
    /// The face's position in a collection.
    int index = 0;
};

/// Returns the files that have a typeface's characters, in order of preference.
std::vector<FontFile> find_fonts(Typeface typeface);

bool has_file_dialog();

/// Shows the system's file dialog and waits for it. Returns no files if it is dismissed, and nullopt if it fails.
std::optional<std::vector<fs::path>> ask_for_files(const FileRequest& request, const std::stop_token& stop);

} // namespace lacquer::editor::desktop
