#include "app/preview/input.h"

#include "core/image/resize.h"

#include <atomic>

namespace lacquer::preview {

Input::Input(std::string source, Image image) : name(std::move(source)), opaque(image.is_opaque()) {
    static std::atomic<std::uint64_t> loadings = 0;
    constexpr int smallest_side = 160;
    id = ++loadings;
    levels.push_back(std::move(image));
    for (Size size = levels[0].size(); std::max(size.width, size.height) >= 2 * smallest_side;) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        levels.push_back(resized(levels.back(), size));
    }
}

} // namespace lacquer::preview
