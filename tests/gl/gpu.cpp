#include "tests/gl/gpu.h"

#include "core/render/transfer.h"

namespace lacquer::test {
namespace {

void GLAD_API_PTR collect(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum severity, GLsizei /*length*/,
                          const GLchar* message, const void* messages) {
    // Drivers also chat about where buffers live and when they recompile.
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE)
        static_cast<std::string*>(const_cast<void*>(messages))->append(message).append("\n");
}

} // namespace

const std::vector<Variant>& variants() {
    static const std::vector<Variant> all{{"tuned for software", RenderPath::tuned, false},
                                          {"tuned for a GPU", RenderPath::tuned, true},
                                          {"plain", RenderPath::plain, false},
                                          {"fragment", RenderPath::fragment, false}};
    return all;
}

Gpu::Gpu() {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(collect, &messages_);
}

Gpu::~Gpu() {
    glDebugMessageCallback(nullptr, nullptr);
    INFO(messages_);
    CHECK(messages_.empty());
}

FramePlan Gpu::plan(const Preset& preset, const FrameInfo& frame, const Variant& variant) const {
    return plan_frame(resolve(preset, effects), frame,
                      {.path = variant.path, .device = {variant.as_gpu, renderer.device().info.shared_bytes}});
}

Image Gpu::render(const Image& input, const Preset& preset, const Variant& variant, double time) {
    const Picture picture = make_picture(input, pool);
    const FramePlan frame = plan(preset,
                                 {.size = input.size(),
                                  .precision = picture.info.precision,
                                  .pixel_scale = preset.pixel_scale(input.size().height),
                                  .time = time,
                                  .opaque = picture.info.opaque},
                                 variant);
    {
        const Rgba poison{NAN, NAN, NAN, NAN};
        std::array<gl::Lease, 3> used;
        for (gl::Lease& lease : used) {
            lease = pool.acquire(picture.target->desc, gl::TargetPool::Fill::every_pixel);
            glClearTexImage(lease->texture.id(), 0, GL_RGBA, GL_FLOAT, poison.data());
        }
    }
    return download(renderer.render(picture, frame, pool).target());
}

bool is_finite(const Image& image) {
    for (int y = 0; y < image.size().height; ++y)
        for (int x = 0; x < image.size().width; ++x)
            if (!std::ranges::all_of(image.at(x, y), [](float channel) { return std::isfinite(channel); }))
                return false;
    return true;
}

} // namespace lacquer::test
