#include "core/render/picture.h"

#include "core/image/depth_map.h"
#include "core/image/resize.h"
#include "core/render/transfer.h"

namespace lacquer {
namespace {

gl::Lease uploaded(const Image& image, const TargetDesc& desc, gl::TargetPool& pool,
                   gl::StagingBuffer* staging = nullptr) {
    gl::Lease target = pool.acquire(desc, gl::TargetPool::Fill::every_pixel);
    for (int layer = 0; layer < desc.layers; ++layer)
        upload(image, *target, layer, staging);
    return target;
}

} // namespace

Picture make_picture(const Image& image, gl::TargetPool& pool, Precision min_precision, int layers,
                     gl::StagingBuffer* staging) {
    const FrameInfo info{.size = image.size(),
                         .layers = layers,
                         .precision = std::max(image.precision(), min_precision),
                         .opaque = image.is_opaque()};
    return {uploaded(image, frame_target(info), pool, staging), info};
}

void attach_depth(Picture& picture, const Image& metres, gl::TargetPool& pool) {
    const FrameInfo& info = picture.info;
    picture.depth = uploaded(resized_nearest(metres, info.size), {info.size, info.layers, TargetFormat::r32f}, pool);
    picture.info.has_depth = true;
}

} // namespace lacquer
