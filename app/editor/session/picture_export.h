#pragma once

#include "app/editor/session/prompts.h"
#include "app/editor/session/tasks.h"

namespace lacquer::editor {

/// Renders the view at `size` and writes it, as `lacquer render` would. A cancelled export writes nothing.
Task export_task(const preview::View& view, Size size, const fs::path& file, const EffectLibrary& library,
                 Prompts& prompts);

} // namespace lacquer::editor
