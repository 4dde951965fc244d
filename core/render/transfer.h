#pragma once

#include "core/gl/staging_buffer.h"
#include "core/gl/target_pool.h"
#include "core/image/image.h"

namespace lacquer {

/// The image must have the target's size, but may have a different precision.
void upload(const Image& image, const gl::Target& target, int layer = 0, gl::StagingBuffer* staging = nullptr);

/// Reads one layer back, at the target's precision. It reuses the memory of `spare` if it can, because the first
/// write to fresh memory takes longer than the copy.
Image download(const gl::Target& target, int layer = 0, Image spare = {}, gl::StagingBuffer* staging = nullptr);

/// Reads a stereo target back as one image with the left eye on the left. A single layer is returned as it is.
Image download_side_by_side(const gl::Target& target, Image spare = {}, gl::StagingBuffer* staging = nullptr);

} // namespace lacquer
