#include "core/plan/frame_plan.h"

#include <algorithm>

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

bool Pass::is_animated() const {
    const auto moves = [](const Stage& stage) { return stage.active && stage.effect->animated; };
    return (host && moves(*host)) || std::ranges::any_of(fused, moves);
}

double work_of(std::span<const Pass> passes) {
    double work = 0;
    for (const Pass& pass : passes)
        work += pass.work();
    return work;
}

TargetUse target_use(const FramePlan& plan) {
    using Slot = std::pair<TargetDesc, bool>;
    std::vector<Slot> lent;
    TargetUse use{.bytes = frame_target(plan.frame).bytes()};
    for (const Pass& pass : plan.passes) {
        const std::size_t index = std::ranges::find(lent, Slot(pass.target, false)) - lent.begin();
        if (index == lent.size()) {
            lent.emplace_back();
            use.bytes += pass.target.bytes();
        }
        lent[index] = {pass.target, true};
        use.numbers.push_back(index + 1);
        for (const PictureId id : pass.releases)
            lent[use.numbers[id] - 1].second = false;
    }
    return use;
}

} // namespace lacquer
