#pragma once

#include "core/image/image.h"

namespace lacquer {

/// Filters premultiplied, linear colour.
Image resized(const Image& image, Size size);

/// The largest size of this shape that fits in `bounds`, at least a pixel each way.
Size fit_within(Size size, Size bounds);

} // namespace lacquer
