#include "app/preview/previewer.h"

#include "core/base/limits.h"

#include <algorithm>
#include <chrono>

namespace lacquer::preview {
namespace {

constexpr std::size_t cache_budget = 768 * limits::mebibyte;

FramePlan cut_short(FramePlan plan, const View& view) {
    if (view.pass && *view.pass < plan.passes.size())
        plan.passes.resize(*view.pass + 1);
    return plan;
}

} // namespace

Previewer::Previewer(const EffectLibrary& library)
    : library_(library), cache_(renderer_, cache_budget), ms_per_work_(renderer_.device().info.is_gpu ? 2e-8 : 4e-6) {}

FramePlan Previewer::whole_plan(const View& view, std::size_t level) const {
    const Image& image = view.input->levels[level];
    return renderer_.plan({.size = image.size(), .precision = image.precision(), .opaque = view.input->opaque},
                          *view.look, library_,
                          {.time = view.time, .eye = view.eye, .full_height = view.input->image().size().height});
}

double Previewer::work_left(const View& view, std::size_t level) const {
    // Counted in turns of a loop: what any pass costs besides its loops, and making the picture ready for the screen.
    constexpr double pass_overhead = 5;
    constexpr double display_overhead = 10;
    const FramePlan plan = cut_short(whole_plan(view, level), view);
    const std::span<const Pass> passes = cache_.missing_passes(*view.input, level, plan);
    return work_of(passes) + (display_overhead + pass_overhead * passes.size()) * plan.frame.size.area();
}

std::size_t Previewer::level_within(const View& view, double budget_ms) const {
    std::size_t level = 0;
    while (level + 1 < view.input->levels.size() && work_left(view, level) * ms_per_work_ > budget_ms)
        ++level;
    return level;
}

bool Previewer::looks_the_same(const View& a, const View& b) const {
    if (a.input != b.input || a.pass != b.pass)
        return false;
    const FramePlan first = whole_plan(a, 0);
    const FramePlan second = whole_plan(b, 0);
    return first.passes == second.passes &&
           (first.passes.empty() || first.frame.pixel_scale == second.frame.pixel_scale) &&
           (a.time == b.time || std::ranges::none_of(first.passes, &Pass::is_animated));
}

Rendering Previewer::render(const View& view, std::size_t level, const std::stop_token& stop,
                            const std::function<void(double)>& progress) {
    const FramePlan plan = whole_plan(view, level);
    const double work = work_left(view, level);
    const auto start = std::chrono::steady_clock::now();
    FrameCache::Result result = cache_.render(*view.input, level, cut_short(plan, view), stop, progress);
    const auto picture = std::make_shared<DisplayPicture>(encoder_.encode(*result.target));
    glFinish();

    // A frame that compiled a shader is no guide to the next, so the estimate rises slowly and falls quickly.
    const double measured =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / work;
    if (measured < ms_per_work_ || measured * work > 30)
        ms_per_work_ = std::clamp(measured, 0.5 * ms_per_work_, 1.3 * ms_per_work_);

    for (const Pass& pass : std::span(plan.passes).subspan(result.passes.size()))
        result.passes.push_back({pass.name, pass.effects(), pass.target, pass.compute});
    return {view, level, picture, std::move(result.passes), target_use(plan), cache_.held_bytes()};
}

} // namespace lacquer::preview
