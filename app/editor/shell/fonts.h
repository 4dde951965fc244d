#pragma once

#include "app/editor/shell/ui.h"

#include <string_view>

/// The interface's type. Glyphs beyond Latin are added to the atlas as they are met, so that Chinese and Japanese
/// names show without tens of thousands being drawn at each start.
namespace lacquer::editor::fonts {

/// Notes the characters of text that is about to be shown.
void need(std::string_view text);

/// Some that were noted are not in the atlas yet, so another frame is due.
bool are_stale();

/// Call between frames.
void update(float scale);

/// For when the context that held them has gone.
void forget();

ImFont* strong();

} // namespace lacquer::editor::fonts
