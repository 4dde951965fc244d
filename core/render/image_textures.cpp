#include "core/render/image_textures.h"

#include "core/gl/texture.h"
#include "core/image/image_file.h"

#include <algorithm>

namespace lacquer {
namespace {

Image read_or_white(const fs::path& file, bool raw) {
    if (Diagnostics mended; !file.empty())
        return raw ? read_data_image(file, mended) : read_image(file, mended);
    Image white({1, 1}, Precision::half);
    white.set(0, 0, {1, 1, 1, 1});
    return white;
}

gl::Texture as_texture(const Image& image) {
    gl::Texture texture = gl::make_texture(image.size(), GL_RGBA16F, gl::mipmap_levels(image.size()));
    glTextureSubImage2D(texture.id(), 0, 0, 0, image.size().width, image.size().height, GL_RGBA,
                        image.precision() == Precision::half ? GL_HALF_FLOAT : GL_FLOAT, image.data());
    glGenerateTextureMipmap(texture.id());
    gl::set_sampling(texture, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    return texture;
}

} // namespace

GLuint ImageTextures::get(const fs::path& file, bool raw) {
    // As many as one pass can bind.
    constexpr std::size_t most_kept = 32;
    std::error_code ignored;
    const std::tuple source(file, raw, fs::last_write_time(file, ignored));
    if (const auto found = std::ranges::find(entries_, source, &Entry::source); found != entries_.end())
        entries_.splice(entries_.begin(), entries_, found);
    else
        entries_.push_front({source, as_texture(read_or_white(file, raw))});
    entries_.resize(std::min(entries_.size(), most_kept));
    return entries_.front().texture.id();
}

} // namespace lacquer
