#include "app/editor/shell/desktop.h"

#include "core/base/platform.h"

#include <fontconfig/fontconfig.h>

namespace lacquer::editor::desktop {
namespace {

/// Returns the zenity or kdialog command line for the request, or nothing if neither is installed.
Names dialog_command(const FileRequest& request) {
    Names patterns;
    for (const std::string& extension : request.extensions)
        patterns.push_back("*." + extension);
    // The path is absolute, so it cannot be mistaken for a flag.
    const std::string start = (resolved_path(request.folder) / request.suggested_name).string();
    if (request.extensions.empty())
        patterns = {"*"};
    if (platform::is_on_path("zenity")) {
        Names command{"zenity",
                      "--file-selection",
                      "--title=" + request.title,
                      "--filename=" + start,
                      "--file-filter=" + join(patterns, " "),
                      "--file-filter=*"};
        const Names mode = request.saving           ? Names{"--save", "--confirm-overwrite"}
                           : request.picks_folder() ? Names{"--directory"}
                                                    : Names{"--multiple", "--separator=\n"};
        command.insert(command.end(), mode.begin(), mode.end());
        return command;
    }
    if (!platform::is_on_path("kdialog"))
        return {};
    if (request.picks_folder())
        return {"kdialog", "--title", request.title, "--getexistingdirectory", start};
    if (request.saving)
        return {"kdialog", "--title", request.title, "--getsavefilename", start, join(patterns, " ")};
    return {"kdialog",           "--title",           request.title, "--multiple",
            "--separate-output", "--getopenfilename", start,         join(patterns, " ")};
}

} // namespace

// A terminal belongs to the user, and the desktop's log keeps the standard error of a program that has none.
void leave_own_console() {}
void show_fatal_error(const std::string& /*message*/) {}

std::vector<FontFile> find_fonts(Typeface typeface) {
    constexpr std::array patterns{"Inter,sans-serif", "Inter,sans-serif:semibold", "forkawesome",
                                  "Noto Sans CJK JP:lang=ja", "Noto Sans CJK JP:lang=ja:bold"};
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(patterns.at(static_cast<std::size_t>(typeface)))),
                         FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* path = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch)
        return {};
    FontFile file{reinterpret_cast<const char*>(path)};
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &file.index);
    return {file};
}

bool has_file_dialog() {
    return !dialog_command({}).empty();
}

std::optional<std::vector<fs::path>> ask_for_files(const FileRequest& request, const std::stop_token& stop) {
    constexpr int dismissed = 1;
    const Names command = dialog_command(request);
    const std::optional<platform::ProgramResult> result =
        command.empty() ? std::nullopt : platform::run_program(command, stop);
    if (!result || result->status > dismissed)
        return std::nullopt;
    std::vector<fs::path> files;
    for (const std::string_view line : split(result->output, '\n'))
        if (!line.empty() && result->status != dismissed)
            files.emplace_back(line);
    return files;
}

} // namespace lacquer::editor::desktop
