#pragma once

#include "core/gl/staging_buffer.h"
#include "core/image/image.h"
#include "core/render/executor.h"

namespace lacquer {

/// The input of the effects: an uploaded image or a drawn scene.
struct Picture {
    gl::Lease target;
    /// Describes the size, layers, precision and opacity, and whether depth and normals exist.
    FrameInfo info;
    gl::Lease depth;
    gl::Lease normals;
    gl::Lease surfaces;

    [[nodiscard]] FrameTextures textures() const {
        const auto id = [](const gl::Lease& lease) { return lease ? lease->texture.id() : 0; };
        return {id(target), id(depth), id(normals), id(surfaces)};
    }
};

/// Uploads the image to every layer, at the image's precision or `min_precision`, whichever is higher.
Picture make_picture(const Image& image, gl::TargetPool& pool, Precision min_precision = Precision::half,
                     int layers = 1, gl::StagingBuffer* staging = nullptr);

/// Attaches a depth map in metres, resized to match the picture.
void attach_depth(Picture& picture, const Image& metres, gl::TargetPool& pool);

} // namespace lacquer
