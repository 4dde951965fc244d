#pragma once

#include "core/gl/target_pool.h"
#include "core/image/image.h"

namespace lacquer {

/// The image must have the target's size. Its precision need not be the target's.
void upload(const Image& image, const gl::Target& target, int layer = 0);

/// In the target's own precision.
Image download(const gl::Target& target, int layer = 0);

/// Every layer, the left eye's on the left.
Image download_side_by_side(const gl::Target& target);

} // namespace lacquer
