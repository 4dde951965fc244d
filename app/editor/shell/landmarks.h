#pragma once

#include "app/editor/shell/ui.h"

#include <string_view>

/// Tells a script that drives the window where things are. If LACQUER_LANDMARKS names a file, each frame writes
/// {"frame", "settled", "places": {name: [left, top, right, bottom]}} to it.
namespace lacquer::editor::landmarks {

void mark(std::string_view name, const ImRect& place);
/// Marks the item that was just drawn.
void mark(std::string_view name);

/// `settled`: no input, file or picture is being waited for.
void end_frame(bool settled);

} // namespace lacquer::editor::landmarks
