#include "core/image/depth_map.h"

#include <cmath>

namespace lacquer {

Image read_depth_map(const fs::path& file, DepthRange range, Diagnostics& diagnostics) {
    Image depth = read_data_image(file, diagnostics, /*is_depth=*/true);
    if (depth.stored_as == SampleType::half || depth.stored_as == SampleType::full)
        return depth;
    for (int y = 0; y < depth.size().height; ++y)
        for (int x = 0; x < depth.size().width; ++x)
            depth.set(x, y, {static_cast<float>(std::lerp(range.black, range.white, depth.at(x, y)[0])), 0, 0, 1});
    return depth;
}

Image resized_depth(const Image& depth, Size size) {
    const auto nearest = [](int pixel, int from, int to) { return (2 * pixel + 1) * from / (2 * to); };
    Image result(size, Precision::full);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            result.set(
                x, y,
                depth.at(nearest(x, depth.size().width, size.width), nearest(y, depth.size().height, size.height)));
    return result;
}

} // namespace lacquer
