#pragma once

#include "core/image/image.h"

namespace lacquer {

/// Filters premultiplied, linear colour.
Image resized(const Image& image, Size size);

} // namespace lacquer
