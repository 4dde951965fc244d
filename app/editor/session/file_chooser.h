#pragma once

#include "app/editor/session/prompts.h"
#include "app/editor/session/tasks.h"

namespace lacquer::editor {

/// Asks the user for files. With `prefer_system` it tries the system's dialog, and falls back to the built-in dialog.
/// Overwriting a file needs confirmation.
void choose_files(const FileRequest& request, bool prefer_system, Prompts& prompts, Tasks& tasks);

/// Completes a request with the chosen files. `confirmed` is true if the dialog already asked about overwriting that
/// name.
void accept_files(const FileRequest& request, std::vector<fs::path> files, bool confirmed, Prompts& prompts);

} // namespace lacquer::editor
