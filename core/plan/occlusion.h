#pragma once

#include "core/scene/scene.h"

namespace lacquer {

/// Where one piece lies from another, as an eye sees them.
enum class Standing {
    behind,
    before,
    /// Both are flat, in one plane.
    level,
    /// No plane parts their boxes: they cross, or one holds the other.
    mingled,
};

Standing standing_of(const Piece& piece, const Piece& other, const EyeView& eye);

} // namespace lacquer
