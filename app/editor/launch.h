#pragma once

#include "core/effect/library.h"

namespace lacquer::editor {

/// Opens the window on images and a preset, and returns the exit status once it is closed.
int launch(const Names& files, const EffectLibrary& library);

} // namespace lacquer::editor
