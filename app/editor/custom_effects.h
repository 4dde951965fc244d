#pragma once

#include "app/editor/editor.h"

namespace lacquer::editor {

/// Asks for a name, writes a working effect, and adds it to the look.
void ask_for_new_effect(Editor& editor);

/// Asks for a folder, and adds it to the look's effect paths.
void ask_for_effects_folder(Editor& editor);

} // namespace lacquer::editor
