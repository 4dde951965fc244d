#pragma once

#include "core/base/size.h"
#include "core/gl/object.h"

namespace lacquer::gl {

/// A 2D texture, filtered linearly and clamped at its edges. Throws an Error if the driver has no memory for it.
Texture make_texture(Size size, GLenum format, int levels = 1);

/// Whether the driver gave it the storage that was asked for. GL's error flag may be a host program's.
bool has_storage(const Texture& texture);

void set_sampling(const Texture& texture, GLint minification, GLint wrap);

/// Down to one texel.
int mipmap_levels(Size size);

} // namespace lacquer::gl
