#include "core/plan/frame_plan.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <algorithm>

namespace lacquer {

const Names& render_path_names() {
    static const Names names{"tuned", "plain", "fragment"};
    return names;
}

std::size_t TargetDesc::bytes() const {
    constexpr std::array<std::size_t, 5> texel_bytes{8, 16, 4, 4, 4};
    std::size_t texels = 0;
    for (int level = 0; level < levels; ++level)
        texels += size.area() >> (2 * level);
    return texels * layers * samples * texel_bytes.at(static_cast<std::size_t>(format));
}

TargetDesc frame_target(const FrameInfo& frame) {
    return {frame.size, frame.layers,
            frame.precision == Precision::half ? TargetFormat::rgba16f : TargetFormat::rgba32f};
}

std::string_view name_of(TargetFormat format) {
    constexpr std::array<std::string_view, 5> names{"RGBA16F", "RGBA32F", "R32F", "RGBA8", "D32F"};
    return names.at(static_cast<std::size_t>(format));
}

std::vector<const Stage*> Pass::stages() const {
    std::vector<const Stage*> all;
    if (host)
        all.push_back(&*host);
    for (const Stage& stage : fused)
        all.push_back(&stage);
    return all;
}

Names Pass::effects() const {
    Names ids;
    for (const Stage* stage : stages())
        if (stage->active)
            ids.push_back(stage->id);
    return ids;
}

bool Pass::is_animated() const {
    return std::ranges::any_of(stages(), &Stage::animated);
}

int Pass::rows_within(double most_work) const {
    const int height = target.size.height;
    return divide_up(static_cast<int>(std::clamp<double>(height * most_work / work(), 1, height)), tile.height) *
           tile.height;
}

bool FramePlan::reads(AuxBuffer buffer) const {
    return std::ranges::any_of(passes, [&](const Pass& pass) {
        return std::ranges::any_of(pass.stages(), [&](const Stage* stage) { return stage->inputs.contains(buffer); });
    });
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
    std::size_t lent_bytes = use.peak_bytes = use.bytes;
    for (const Pass& pass : plan.passes) {
        const std::size_t index = std::ranges::find(lent, Slot(pass.target, false)) - lent.begin();
        if (index == lent.size()) {
            lent.emplace_back();
            use.bytes += pass.target.bytes();
        }
        lent[index] = {pass.target, true};
        use.numbers.push_back(index + 1);
        use.peak_bytes = std::max(use.peak_bytes, lent_bytes += pass.target.bytes());
        for (const PictureId id : pass.releases) {
            lent[use.numbers[id] - 1].second = false;
            lent_bytes -= plan.passes[id].target.bytes();
        }
    }
    return use;
}

void refuse_frame(std::size_t needed_bytes, std::size_t budget_bytes) {
    throw Error("the frame needs at least {:.1f} MiB of render targets, and the budget is {:.1f} MiB",
                limits::in_mebibytes(needed_bytes), limits::in_mebibytes(budget_bytes));
}

} // namespace lacquer
