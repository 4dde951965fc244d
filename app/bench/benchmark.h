#pragma once

#include "core/render/renderer.h"

namespace lacquer::bench {

struct Case {
    std::string name;
    Preset preset;
};

/// Returns a case for each effect at its starting values (some at several radii), two colour grades and the shipped
/// presets.
std::vector<Case> all_cases(const EffectLibrary& library);

struct Timing {
    double median_ms = 0;
    /// The interquartile range of the samples, divided by their median.
    double spread = 0;
};

struct Row {
    std::string name;
    /// One timing per path, in the order of render_paths.
    std::vector<Timing> timings;
    /// The fraction of 8-bit values within 2 codes of the plain path's, for the path that agrees least.
    double agreement = 1;
    /// The tuned path's pass count and peak render target memory.
    std::size_t passes = 0;
    std::size_t peak_bytes = 0;

    [[nodiscard]] double tuned_ms() const { return timings[0].median_ms; }
    /// Returns the tuned path's speed-up over the faster of the plain and fragment paths.
    [[nodiscard]] double gain() const { return std::min(timings[1].median_ms, timings[2].median_ms) / tuned_ms(); }
};

/// The time of one operation for every pixel of the frame.
struct OperationCost {
    std::string name;
    double ms = 0;
};

/// Renders one frame.
using Work = std::function<void()>;

/// Returns the median of nine samples of each work, after a warm-up. The samples are interleaved, so that drift in the
/// machine's speed affects all works equally.
std::vector<Timing> time_interleaved(const std::vector<Work>& works);
Timing summarize(std::vector<double> samples_ms);

/// Times the blending of 1,000 volumes, first spread over a level and then all in reach of the camera.
std::vector<Timing> time_blending(const EffectLibrary& library);

/// Times the blending of 100 animated volumes, first with 2 keys for each value and then with the most allowed.
std::vector<Timing> time_keys(const EffectLibrary& library);

/// Times frames of the sample picture, or of a scene that is drawn once, on the current context.
class Benchmark {
public:
    Benchmark(Size size, const EffectLibrary& library, const std::shared_ptr<const Scene>& scene = {});

    /// Times drawing the scene with no look.
    Timing time_scene();

    /// Times a pass that only copies each pixel, which is the lower bound for any other pass.
    Timing time_copy();

    /// Times the operations that limit a shader: reading textures, special functions such as exp2, and arithmetic.
    std::vector<OperationCost> time_operations();

    /// Times a case on every path. Throws an Error if their pictures differ.
    Row run(const Case& entry);

    /// Returns work that renders the look on the tuned path.
    Work work_of(const Preset& look);
    [[nodiscard]] const Picture& picture() const { return picture_; }

private:
    Work work_of(FramePlan plan);

    const EffectLibrary& library_;
    Renderer renderer_;
    gl::TargetPool pool_;
    SceneShot shot_;
    Picture picture_;
};

} // namespace lacquer::bench
