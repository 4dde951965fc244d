#pragma once

#include "core/render/renderer.h"

namespace lacquer::bench {

struct Case {
    std::string name;
    Preset preset;
};

/// Every effect as it is when first added, those with a radius at a small and a large one, and the shipped presets.
std::vector<Case> all_cases(const EffectLibrary& library);

struct Timing {
    double median_ms = 0;
    /// The range of the middle half of the samples, over their median.
    double spread = 0;
};

struct Row {
    std::string name;
    /// In the order of render_paths.
    std::vector<Timing> timings;
    /// The share of 8-bit values within 2 codes of the plain path's, on the path that agrees least.
    double agreement = 1;

    [[nodiscard]] double tuned_ms() const { return timings[0].median_ms; }
    /// Over the faster of the two plain paths.
    [[nodiscard]] double gain() const { return std::min(timings[1].median_ms, timings[2].median_ms) / tuned_ms(); }
};

/// Times frames of the sample picture on the current context.
class Benchmark {
public:
    Benchmark(Size size, const EffectLibrary& library);

    /// A pass that only reads and writes each pixel: the floor under every other.
    Timing time_copy();

    /// Throws an Error if the paths do not agree.
    Row run(const Case& entry);

private:
    /// The plans take turns, so that a change in the machine's speed falls on all alike.
    std::vector<Timing> time(const std::vector<FramePlan>& plans);
    double milliseconds_per_frame(const FramePlan& plan, int frames);

    const EffectLibrary& library_;
    Renderer renderer_;
    gl::TargetPool pool_;
    Picture picture_;
};

} // namespace lacquer::bench
