#pragma once

#include "core/gl/program.h"
#include "core/gl/target_pool.h"
#include "core/image/image.h"

namespace lacquer::preview {

/// A frame made ready for the screen. It is made of textures alone, so a context that shares them can draw it.
struct DisplayPicture {
    Size size;
    /// The very codes that an 8-bit export has, premultiplied where alpha is below 1.
    gl::Texture codes;
    /// The same memory seen as sRGB, with mipmaps: zooming out averages light, not codes.
    gl::Texture light;
    /// The frame's own values, for the probe.
    gl::Texture values;

    /// Linear and straight. Row 0 is the bottom one.
    [[nodiscard]] Rgba probe(int x, int y) const;
};

/// Square pictures of `side` pixels, side by side in one texture: histogram, waveform and vectorscope.
struct Scopes {
    static constexpr int side = 256;
    static constexpr int count = 3;
    gl::Texture texture;
};

class DisplayEncoder {
public:
    DisplayEncoder();

    /// Two layers come to lie side by side.
    [[nodiscard]] DisplayPicture encode(const gl::Target& frame) const;
    [[nodiscard]] Scopes measure(const DisplayPicture& picture) const;

private:
    gl::Program encode_;
    gl::Program count_;
    gl::Program plot_;
    gl::Object<GL_BUFFER> counts_;
};

} // namespace lacquer::preview
