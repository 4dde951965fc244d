#include "core/render/renderer.h"

#include "core/render/transfer.h"

namespace lacquer {

Picture make_picture(const Image& image, gl::TargetPool& pool, Precision least) {
    const FrameInfo frame{.size = image.size(), .precision = std::max(image.precision(), least)};
    Picture picture{pool.acquire(frame_target(frame), gl::TargetPool::Fill::every_pixel), frame.precision,
                    image.is_opaque()};
    upload(image, *picture.target);
    return picture;
}

FramePlan Renderer::plan(const Picture& picture, const Preset& preset, const EffectLibrary& library,
                         const FrameSettings& settings) const {
    const TargetDesc& desc = picture.target->desc;
    const int full_height = settings.full_height.value_or(desc.size.height);
    const FrameInfo frame{.size = desc.size,
                          .layers = desc.layers,
                          .precision = picture.precision,
                          .pixel_scale =
                              preset.pixel_scale(full_height) * (static_cast<double>(desc.size.height) / full_height),
                          .time = settings.time,
                          .opaque = picture.opaque};
    return plan_frame(resolve(preset, library, settings.eye), frame, {.path = settings.path, .device = device().info});
}

Frame Renderer::render(const Picture& picture, const FramePlan& plan, gl::TargetPool& pool, const RunOptions& options) {
    pool.next_frame();
    return {picture, executor_.run(plan, {.color = picture.target->texture.id()}, pool, options)};
}

} // namespace lacquer
