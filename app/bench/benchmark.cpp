#include "app/bench/benchmark.h"

#include "core/image/srgb_pixels.h"
#include "core/render/sample_picture.h"
#include "core/render/transfer.h"

#include <algorithm>
#include <cassert>
#include <chrono>

namespace lacquer::bench {
namespace {

double fraction_within_two_codes(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
    std::size_t close = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        close += std::abs(a[i] - b[i]) <= 2;
    return static_cast<double>(close) / static_cast<double>(a.size());
}

/// Returns a depth map of ground that recedes from 2 m at the bottom to 50 m at the top, with a row of posts on it.
Image sample_depth(Size size) {
    Image metres(size, Precision::full);
    for (int y = 0; y < size.height; ++y) {
        const float ground = 1 / std::lerp(0.5F, 0.02F, static_cast<float>(y) / static_cast<float>(size.height));
        for (int x = 0; x < size.width; ++x)
            metres.set(x, y, {24 * x / size.width % 3 == 0 ? std::min(ground, 4.0F) : ground, 0, 0, 1});
    }
    return metres;
}

double milliseconds_per_frame(const Work& work, int frames) {
    glFinish();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < frames; ++i)
        work();
    glFinish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / frames;
}

} // namespace

Benchmark::Benchmark(Size size, const EffectLibrary& library, const std::shared_ptr<const Scene>& scene)
    : library_(library), shot_{.scene = scene, .size = size} {
    if (!scene) {
        picture_ = make_picture(make_sample_picture(size), pool_);
        attach_depth(picture_, sample_depth(size), pool_);
        return;
    }
    // Depth and normals are drawn only for a look that reads them.
    const Preset reader{.volumes = {{.overrides = {{"buffer_view", {.values = {{"intensity", Numbers{1}}}}}}}}};
    picture_ = renderer_.draw_scene(renderer_.plan_scene(shot_, reader, library, {}), pool_);
}

Timing Benchmark::time_scene() {
    gl::TargetPool pool;
    return time_interleaved({[&] { renderer_.render_scene(renderer_.plan_scene(shot_, {}, library_, {}), pool); }})
        .front();
}

Timing Benchmark::time_copy() {
    FramePlan compute = renderer_.plan(picture_.info, {}, library_, {});
    compute.passes.push_back({.name = "copy", .target = frame_target(compute.frame)});
    FramePlan fragment = compute;
    fragment.passes[0].compute = false;
    return std::ranges::min(time_interleaved({work_of(compute), work_of(fragment)}), {}, &Timing::median_ms);
}

std::vector<OperationCost> Benchmark::time_operations() {
    EffectLibrary library;
    library.add(read_built_in_effect("assets/probe"));
    // These are in the order of the probe's operations, with counts that take well over the time of a copy.
    const std::array<std::pair<const char*, double>, 4> counts{
        {{"texel read", 16}, {"bilinear read", 16}, {"special function", 64}, {"multiply-add", 512}}};
    std::vector<OperationCost> costs;
    for (const auto& [name, count] : counts) {
        const auto work_with = [&](double repeats) {
            const Override probe{
                .values = {{"operation", Numbers{static_cast<double>(costs.size())}}, {"count", Numbers{repeats}}}};
            FramePlan plan =
                renderer_.plan(picture_.info, {.volumes = {{.overrides = {{"probe", probe}}}}}, library, {});
            assert(plan.passes.size() == 1);
            return work_of(std::move(plan));
        };
        // The difference leaves out what any pass costs.
        const std::vector<Timing> timings = time_interleaved({work_with(count), work_with(2 * count)});
        costs.push_back({name, (timings[1].median_ms - timings[0].median_ms) / count});
    }
    return costs;
}

Row Benchmark::run(const Case& entry) {
    std::vector<FramePlan> plans;
    std::vector<std::vector<std::uint8_t>> pictures;
    // The sample picture gets depth only if the look warns without it.
    FrameInfo frame = picture_.info;
    frame.has_depth = shot_.scene != nullptr;
    frame.has_depth |= !renderer_.plan(frame, entry.preset, library_, {}).warnings.empty();
    for (const RenderPath path : render_paths) {
        plans.push_back(renderer_.plan(frame, entry.preset, library_, {.path = path}));
        pictures.push_back(to_srgb8(download(renderer_.render(picture_, plans.back(), pool_).target()), 3));
    }
    const double agreement = std::min(fraction_within_two_codes(pictures[0], pictures[1]),
                                      fraction_within_two_codes(pictures[2], pictures[1]));
    if (agreement < 0.99)
        throw Error("{}: the paths agree within 2 codes on only {:.2f}% of values; expected 99%", entry.name,
                    100 * agreement);
    return {entry.name, time_interleaved({work_of(plans[0]), work_of(plans[1]), work_of(plans[2])}), agreement,
            plans[0].passes.size(), target_use(plans[0]).peak_bytes};
}

Work Benchmark::work_of(const Preset& look) {
    return work_of(renderer_.plan(picture_.info, look, library_, {}));
}

Work Benchmark::work_of(FramePlan plan) {
    // Each plan gets its own pool. A shared one would free one path's targets while another runs, and the reallocation
    // would be timed.
    return [this, plan = std::move(plan), state = std::make_shared<std::pair<gl::TargetPool, History>>()] {
        state->second.advance();
        renderer_.render(picture_, plan, state->first, {.history = &state->second});
    };
}

std::vector<Timing> time_interleaved(const std::vector<Work>& works) {
    constexpr int sample_count = 9;
    // A sample must be long enough for the glFinish at its end to be negligible.
    constexpr double sample_ms = 20;
    std::vector<int> frames;
    for (const Work& work : works) {
        const auto frames_for = [&](int trial) {
            return static_cast<int>(std::clamp(sample_ms / milliseconds_per_frame(work, trial), 1.0, 1000.0));
        };
        // Two calibration runs find the frame count and also serve as the warm-up.
        frames.push_back(frames_for(frames_for(1)));
    }
    std::vector<std::vector<double>> samples(works.size());
    for (int round = 0; round < sample_count; ++round)
        for (std::size_t i = 0; i < works.size(); ++i)
            samples[i].push_back(milliseconds_per_frame(works[i], frames[i]));
    std::vector<Timing> timings(works.size());
    std::ranges::transform(samples, timings.begin(), summarize);
    return timings;
}

Timing summarize(std::vector<double> samples_ms) {
    std::ranges::sort(samples_ms);
    const std::size_t count = samples_ms.size();
    const double median = samples_ms[count / 2];
    return {median, (samples_ms[count * 3 / 4] - samples_ms[count / 4]) / median};
}

} // namespace lacquer::bench
