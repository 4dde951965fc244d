#include "core/gl/texture.h"

#include "core/base/error.h"
#include "core/gl/device.h"

#include <algorithm>
#include <bit>

namespace lacquer::gl {

Texture make_texture(Size size, GLenum format, int levels) {
    Texture texture = create<GL_TEXTURE>(glCreateTextures, GL_TEXTURE_2D);
    glTextureStorage2D(texture.id(), levels, format, size.width, size.height);
    if (!has_storage(texture))
        throw Error("the graphics driver has no memory left for a {}x{} picture", size.width, size.height);
    set_sampling(texture, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_CLAMP_TO_EDGE);
    return texture;
}

bool has_storage(const Texture& texture) {
    GLint width = 0;
    glGetTextureLevelParameteriv(texture.id(), 0, GL_TEXTURE_WIDTH, &width);
    if (width == 0)
        throw_if_lost();
    return width > 0;
}

void set_sampling(const Texture& texture, GLint minification, GLint wrap) {
    glTextureParameteri(texture.id(), GL_TEXTURE_MIN_FILTER, minification);
    glTextureParameteri(texture.id(), GL_TEXTURE_WRAP_S, wrap);
    glTextureParameteri(texture.id(), GL_TEXTURE_WRAP_T, wrap);
}

int mipmap_levels(Size size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

} // namespace lacquer::gl
