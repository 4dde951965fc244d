#pragma once

#include "core/image/image.h"
#include "core/render/executor.h"

namespace lacquer {

/// What effects start from: an image on the GPU, or a scene once it is drawn.
struct Picture {
    gl::Lease target;
    /// Its size, layers, precision and opacity, and whether it has depth and normals.
    FrameInfo info;
    gl::Lease depth;
    gl::Lease normals;
    gl::Lease surfaces;

    [[nodiscard]] FrameTextures textures() const {
        const auto id = [](const gl::Lease& lease) { return lease ? lease->texture.id() : 0; };
        return {id(target), id(depth), id(normals), id(surfaces)};
    }
};

/// In the image's precision, or in `least` if that is more. Every layer gets the same image.
Picture make_picture(const Image& image, gl::TargetPool& pool, Precision least = Precision::half, int layers = 1);

/// `metres` may be of any size.
void give_depth(Picture& picture, const Image& metres, gl::TargetPool& pool);

} // namespace lacquer
