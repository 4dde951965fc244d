#pragma once

#include "core/effect/scope.h"
#include "core/plan/uniform.h"
#include "core/stack/preset.h"

#include <span>

namespace lacquer {

enum class RenderPath {
    /// Fused passes and special kernels, chosen by device.
    tuned,
    /// Each effect's textbook form, in compute passes of its own.
    plain,
    /// The same, drawn into framebuffers.
    fragment,
};

inline constexpr std::array render_paths{RenderPath::tuned, RenderPath::plain, RenderPath::fragment};

const Names& render_path_names();

struct TargetDesc {
    Size size;
    int layers = 1;
    TargetFormat format = TargetFormat::rgba16f;
    int samples = 1;
    int levels = 1;

    [[nodiscard]] std::size_t bytes() const;
    bool operator==(const TargetDesc&) const = default;
};

TargetDesc frame_target(const FrameInfo& frame);
std::string_view name_of(TargetFormat format);

/// Names a picture within a plan: the position of the pass that writes it, or the frame's input.
using PictureId = int;
constexpr PictureId frame_input = -1;

/// One effect instance's part in a pass.
struct Stage {
    InstanceId id;
    const Effect* effect = nullptr;
    const PassSpec* spec = nullptr;
    /// A neutral built-in effect is fused anyway, and skipped by its mix of 0, so that fading it in compiles nothing.
    bool active = true;
    double mix = 1;
    std::vector<Uniform> uniforms;
    bool animated = false;
    std::set<AuxBuffer> inputs;
    /// Of a fused stage. A host's are its pass's.
    std::map<std::string, int> constants;

    bool operator==(const Stage&) const = default;
};

/// A pass as the frame debugger and `--report` list it. Its time is 0 until it has run.
struct PassReport {
    std::string name;
    Names effects;
    TargetDesc target;
    bool compute = true;
    double ms = 0;
};

/// One dispatch or draw. It says all that it reads and writes.
struct Pass {
    std::string name;
    /// The stage that reads neighbours. Without one, the fused stages start from the source's own pixel.
    std::optional<Stage> host;
    std::vector<Stage> fused;
    /// This is the host's last pass, so its result is mixed with `input`.
    bool finishes = true;
    bool compute = true;

    /// The host effect's input, and what the pass before this one wrote. They are the same for a first pass.
    PictureId input = frame_input;
    PictureId source = frame_input;
    /// The source holds colour and alpha at the frame's size, not data of the effect's own.
    bool source_is_picture = true;
    std::map<std::string, PictureId> reads;
    /// What it reads of the frame before, by name, and what it leaves for the next: keys of a History.
    std::map<std::string, std::string> recalls;
    std::string keeps;
    /// How much of its first stage shows at each pixel.
    std::optional<PictureId> mask;
    TargetDesc target;
    /// The pictures that no later pass reads.
    std::vector<PictureId> releases;

    std::map<std::string, int> constants;
    Size group{16, 16};
    Size tile{16, 16};
    double loops = 1;

    /// The host first.
    [[nodiscard]] std::vector<const Stage*> stages() const;
    /// The instances whose work it does.
    [[nodiscard]] Names effects() const;
    [[nodiscard]] bool is_animated() const;
    [[nodiscard]] PassReport report(double ms = 0) const { return {name, effects(), target, compute, ms}; }
    /// Its loops over all its pixels: a rough measure of how long it takes.
    [[nodiscard]] double work() const { return loops * static_cast<double>(target.size.area()) * target.layers; }
    /// How many rows, in whole tiles, take about this much work.
    [[nodiscard]] int rows_within(double most_work) const;
    bool operator==(const Pass&) const = default;
};

/// The result is the last pass's picture, or the frame's input if there is no pass.
struct FramePlan {
    FrameInfo frame;
    std::vector<Pass> passes;
    /// Of effects and masks that lack what they need.
    Names warnings;

    /// Whether an active effect asks for it.
    [[nodiscard]] bool reads(AuxBuffer buffer) const;
    bool operator==(const FramePlan&) const = default;
};

double work_of(std::span<const Pass> passes);

/// How a pool serves a plan.
struct TargetUse {
    /// Each pass's target, counted from 1 in order of first use. The input has target 0.
    std::vector<std::size_t> numbers;
    /// Of all those targets.
    std::size_t bytes = 0;
    /// Of those that are in use at once.
    std::size_t peak_bytes = 0;
};

TargetUse target_use(const FramePlan& plan);

/// Throws the Error for a frame that is over its budget.
[[noreturn]] void refuse_frame(std::size_t needed_bytes, std::size_t budget_bytes);

} // namespace lacquer
