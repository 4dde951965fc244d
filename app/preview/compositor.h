#pragma once

#include "app/preview/display.h"

namespace lacquer::preview {

/// What the viewport shows, in its own pixels, from its top left.
struct Composition {
    Size viewport;
    /// Where the picture's top left corner is, and its extent at this zoom.
    std::array<float, 4> rectangle{};
    /// `before` shows left of `wipe_x`. Either may be null.
    std::shared_ptr<const DisplayPicture> before;
    std::shared_ptr<const DisplayPicture> after;
    float wipe_x = 0;
    /// The picture's full width. One that is narrower is a draft, and is stretched smoothly.
    int full_width = 0;
    float checker_side = 8;

    bool operator==(const Composition&) const = default;
};

/// Draws the viewport into a texture, and only when it has changed.
class Compositor {
public:
    Compositor();

    /// Row 0 of the texture is the viewport's top.
    GLuint draw(const Composition& composition);

private:
    gl::Program program_;
    gl::Object<GL_VERTEX_ARRAY> no_vertices_;
    gl::Object<GL_FRAMEBUFFER> framebuffer_;
    gl::Texture texture_;
    Composition drawn_;
};

} // namespace lacquer::preview
