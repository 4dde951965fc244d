#include "tests/support/pictures.h"

#include "core/image/srgb_pixels.h"
#include "tests/support/random.h"

#include <algorithm>
#include <fmt/core.h>

namespace lacquer::test {

Image test_picture(Size size, unsigned seed, bool alpha) {
    Random random(seed);
    std::vector<std::uint8_t> codes;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const bool tile = (x / 11 + y / 7) % 2 == 0;
            std::array<int, 4> pixel{40 + 170 * x / size.width, 40 + 170 * y / size.height, tile ? 215 : 30, 255};
            for (int i = 0; i < 3; ++i)
                pixel[i] += random.whole(-30, 40);
            if (alpha)
                pixel = (x / 5 + y / 9) % 3 == 0 ? std::array{0, 255, 0, 0}
                                                 : std::array{pixel[0], pixel[1], pixel[2], tile ? 255 : 64 + x % 128};
            codes.insert(codes.end(), pixel.begin(), pixel.end());
        }
    }
    return from_srgb8(codes.data(), size);
}

Rgba grey(double level) {
    const auto value = static_cast<float>(level);
    return {value, value, value, 1};
}

Image filled(Size size, const Rgba& color, Precision precision) {
    Image image(size, precision);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            image.set(x, y, color);
    return image;
}

Image painted(Size size, const std::function<Rgba(int, int)>& color_at) {
    Image image(size, Precision::full);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            image.set(x, y, color_at(x, y));
    return image;
}

std::string cube_text(int side, const std::function<Rgb(Rgb)>& function) {
    std::string text = fmt::format("LUT_3D_SIZE {}\n", side);
    const auto level = [&](int node) { return static_cast<float>(node % side) / static_cast<float>(side - 1); };
    for (int i = 0; i < side * side * side; ++i) {
        const Rgb row = function({level(i), level(i / side), level(i / side / side)});
        text += fmt::format("{} {} {}\n", row[0], row[1], row[2]);
    }
    return text;
}

Difference compare(const Image& a, const Image& b) {
    if (a.size() != b.size())
        return {255, 0};
    const std::vector<std::uint8_t> first = to_srgb8(a);
    const std::vector<std::uint8_t> second = to_srgb8(b);
    Difference difference;
    std::size_t far = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        const bool hidden = first[i | 3] == 0 && second[i | 3] == 0;
        const int codes = hidden ? 0 : std::abs(first[i] - second[i]);
        difference.largest = std::max(difference.largest, codes);
        far += codes > 2;
    }
    difference.share_within_2 = 1 - static_cast<double>(far) / static_cast<double>(a.size().area() * 3);
    return difference;
}

} // namespace lacquer::test
