#pragma once

#include "core/base/text.h"

namespace lacquer::editor {

/// Opens the window on images and a preset, and returns the exit status once it is closed.
int launch(const Names& files, const Names& effect_folders);

} // namespace lacquer::editor
