#include "core/render/transfer.h"

#include "core/gl/device.h"
#include "core/gl/texture.h"

#include <algorithm>
#include <cassert>
#include <cstring>

namespace lacquer {
namespace {

GLenum sample_type(const Image& image) {
    return image.precision() == Precision::half ? GL_HALF_FLOAT : GL_FLOAT;
}

std::size_t bytes_of(const Image& image) {
    return image.size().area() * (image.precision() == Precision::half ? 8 : 16);
}

} // namespace

void upload(const Image& image, const gl::Target& target, int layer, gl::StagingBuffer* staging) {
    assert(image.size() == target.desc.size);
    if (std::byte* const memory = staging ? staging->reserve(bytes_of(image)) : nullptr) {
        std::memcpy(memory, image.data(), bytes_of(image));
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging->id());
        glTextureSubImage3D(target.texture.id(), 0, 0, 0, layer, image.size().width, image.size().height, 1, GL_RGBA,
                            sample_type(image), nullptr);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        // The next transfer overwrites the memory.
        glFinish();
        return;
    }
    gl::for_each_band(image.size(), bytes_of(image), [&](int row, int rows, std::size_t offset, GLsizei /*bytes*/) {
        glTextureSubImage3D(target.texture.id(), 0, 0, row, layer, image.size().width, rows, 1, GL_RGBA,
                            sample_type(image), static_cast<const char*>(image.data()) + offset);
    });
}

Image download(const gl::Target& target, int layer, Image spare, gl::StagingBuffer* staging) {
    Image image = Image::reusing(std::move(spare), target.desc.size,
                                 target.desc.format == TargetFormat::rgba16f ? Precision::half : Precision::full);
    const auto read = [&](int row, int rows, GLsizei bytes, void* to) {
        glGetTextureSubImage(target.texture.id(), 0, 0, row, layer, image.size().width, rows, 1, GL_RGBA,
                             sample_type(image), bytes, to);
    };
    if (const std::byte* const memory = staging ? staging->reserve(bytes_of(image)) : nullptr) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, staging->id());
        read(0, image.size().height, static_cast<GLsizei>(bytes_of(image)), nullptr);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        glFinish();
        std::memcpy(image.data(), memory, bytes_of(image));
    } else {
        gl::for_each_band(image.size(), bytes_of(image), [&](int row, int rows, std::size_t offset, GLsizei bytes) {
            read(row, rows, bytes, static_cast<char*>(image.data()) + offset);
        });
    }
    gl::throw_if_lost();
    return image;
}

Image download_side_by_side(const gl::Target& target, Image spare, gl::StagingBuffer* staging) {
    Image left = download(target, 0, std::move(spare), staging);
    if (target.desc.layers == 1)
        return left;
    const Image right = download(target, 1, {}, staging);
    const auto [width, height] = left.size();
    Image both({2 * width, height}, left.precision());
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < 2 * width; ++x)
            both.set(x, y, x < width ? left.at(x, y) : right.at(x - width, y));
    return both;
}

} // namespace lacquer
