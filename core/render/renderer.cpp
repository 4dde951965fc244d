#include "core/render/renderer.h"

#include "core/render/transfer.h"

namespace lacquer {

Picture make_picture(const Image& image, gl::TargetPool& pool, Precision least) {
    const FrameInfo info{
        .size = image.size(), .precision = std::max(image.precision(), least), .opaque = image.is_opaque()};
    Picture picture{pool.acquire(frame_target(info), gl::TargetPool::Fill::every_pixel), info};
    upload(image, *picture.target);
    return picture;
}

FramePlan Renderer::plan(FrameInfo frame, const Preset& preset, const EffectLibrary& library,
                         const FrameSettings& settings) const {
    const int full_height = settings.full_height.value_or(frame.size.height);
    frame.pixel_scale = preset.pixel_scale(full_height) * (static_cast<double>(frame.size.height) / full_height);
    frame.time = settings.time;
    return plan_frame(resolve(preset, library, settings.eye), frame, {.path = settings.path, .device = device().info});
}

Frame Renderer::render(const Picture& picture, const FramePlan& plan, gl::TargetPool& pool, const RunOptions& options) {
    pool.next_frame();
    return {picture, executor_.run(plan, {.color = picture.target->texture.id()}, pool, options)};
}

} // namespace lacquer
