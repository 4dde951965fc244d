#pragma once

#include "app/editor/session/prompts.h"
#include "app/editor/session/tasks.h"

namespace lacquer::editor {

/// Asks for files: through zenity or kdialog if `prefer_system` and one is there and works, else through the built-in
/// dialog. Saving over a file is confirmed.
void choose_files(const FileRequest& request, bool prefer_system, Prompts& prompts, Tasks& tasks);

/// Ends a request with what the user chose. `confirmed`: the dialog has asked about replacing that very name.
void accept_files(const FileRequest& request, std::vector<fs::path> files, bool confirmed, Prompts& prompts);

} // namespace lacquer::editor
