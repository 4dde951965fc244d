#include "core/render/transfer.h"

#include "core/gl/device.h"

#include <algorithm>
#include <cassert>

namespace lacquer {
namespace {

GLenum sample_type(const Image& image) {
    return image.precision() == Precision::half ? GL_HALF_FLOAT : GL_FLOAT;
}

/// Calls `transfer` with a first row, a count of rows, and their offset and size in bytes. GL counts bytes in 32 bits.
template <class Transfer>
void in_bands(const Image& image, const Transfer& transfer) {
    constexpr int band_rows = 4096;
    const std::size_t row_bytes =
        static_cast<std::size_t>(image.size().width) * (image.precision() == Precision::half ? 8 : 16);
    for (int row = 0; row < image.size().height; row += band_rows) {
        const int rows = std::min(band_rows, image.size().height - row);
        transfer(row, rows, row * row_bytes, static_cast<GLsizei>(rows * row_bytes));
    }
}

} // namespace

void upload(const Image& image, const gl::Target& target, int layer) {
    assert(image.size() == target.desc.size);
    in_bands(image, [&](int row, int rows, std::size_t offset, GLsizei /*bytes*/) {
        glTextureSubImage3D(target.texture.id(), 0, 0, row, layer, image.size().width, rows, 1, GL_RGBA,
                            sample_type(image), static_cast<const char*>(image.data()) + offset);
    });
}

Image download(const gl::Target& target, int layer) {
    Image image(target.desc.size, target.desc.format == TargetFormat::rgba16f ? Precision::half : Precision::full);
    in_bands(image, [&](int row, int rows, std::size_t offset, GLsizei bytes) {
        glGetTextureSubImage(target.texture.id(), 0, 0, row, layer, image.size().width, rows, 1, GL_RGBA,
                             sample_type(image), bytes, static_cast<char*>(image.data()) + offset);
    });
    gl::throw_if_lost();
    return image;
}

Image download_side_by_side(const gl::Target& target) {
    Image left = download(target);
    if (target.desc.layers == 1)
        return left;
    const Image right = download(target, 1);
    const auto [width, height] = left.size();
    Image both({2 * width, height}, left.precision());
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < 2 * width; ++x)
            both.set(x, y, x < width ? left.at(x, y) : right.at(x - width, y));
    return both;
}

} // namespace lacquer
