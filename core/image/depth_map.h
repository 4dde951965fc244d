#pragma once

#include "core/image/image_file.h"

namespace lacquer {

/// The metres that black and white stand for in a depth map of integer codes.
struct DepthRange {
    double black = 0;
    double white = 100;
};

/// Metres in red. A file of floats holds them as they are.
Image read_depth_map(const fs::path& file, DepthRange range, Diagnostics& diagnostics);

/// Takes the nearest pixel: a mean of two depths would be a surface that is not there.
Image resized_depth(const Image& depth, Size size);

} // namespace lacquer
