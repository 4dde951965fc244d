#pragma once

#include "app/editor/editor.h"

namespace lacquer::editor {

/// Turns what the pointer and the keys do over the viewport, which must be the last item, into moves of the camera.
void steer_camera(Editor& editor, float picture_height);

} // namespace lacquer::editor
