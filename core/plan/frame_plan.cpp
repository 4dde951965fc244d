#include "core/plan/frame_plan.h"

namespace lacquer {

const Names& render_path_names() {
    static const Names names{"tuned", "plain", "fragment"};
    return names;
}

std::size_t TargetDesc::bytes() const {
    constexpr std::array<std::size_t, 4> texel_bytes{8, 16, 4, 4};
    return size.area() * layers * texel_bytes.at(static_cast<std::size_t>(format));
}

TargetDesc frame_target(const FrameInfo& frame) {
    return {frame.size, frame.layers,
            frame.precision == Precision::half ? TargetFormat::rgba16f : TargetFormat::rgba32f};
}

std::string_view name_of(TargetFormat format) {
    constexpr std::array<std::string_view, 4> names{"RGBA16F", "RGBA32F", "R32F", "RGBA8"};
    return names.at(static_cast<std::size_t>(format));
}

Names Pass::effects() const {
    Names ids;
    if (host)
        ids.push_back(host->id);
    for (const Stage& stage : fused)
        if (stage.active)
            ids.push_back(stage.id);
    return ids;
}

} // namespace lacquer
