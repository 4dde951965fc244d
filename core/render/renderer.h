#pragma once

#include "core/image/image.h"
#include "core/plan/planner.h"
#include "core/render/executor.h"

namespace lacquer {

/// An image on the GPU, ready to take the place of a scene's opaque objects.
struct Picture {
    gl::Lease target;
    /// Its size, precision and opacity.
    FrameInfo info;
};

/// In the image's precision, or in `least` if that is more.
Picture make_picture(const Image& image, gl::TargetPool& pool, Precision least = Precision::half);

struct FrameSettings {
    RenderPath path = RenderPath::tuned;
    double time = 0;
    /// Where the volumes are blended.
    Vec3 eye{};
    /// For a preview at reduced size: the height of the picture that it stands for.
    std::optional<int> full_height;
};

/// A rendered frame. It must not outlive its picture or its pool.
class Frame {
public:
    Frame(const Picture& input, gl::Lease result) : input_(input.target.get()), result_(std::move(result)) {}

    [[nodiscard]] const gl::Target& target() const { return result_ ? *result_ : *input_; }

private:
    const gl::Target* input_;
    gl::Lease result_;
};

/// Takes a look from a preset to pixels. The editor, the command line, the benchmark and the tests all use it.
class Renderer {
public:
    /// `frame` describes the input; its scale and time are filled in here.
    [[nodiscard]] FramePlan plan(FrameInfo frame, const Preset& preset, const EffectLibrary& library,
                                 const FrameSettings& settings) const;

    Frame render(const Picture& picture, const FramePlan& plan, gl::TargetPool& pool, const RunOptions& options = {});

    [[nodiscard]] Executor& executor() { return executor_; }
    [[nodiscard]] const gl::Device& device() const { return executor_.device(); }

private:
    Executor executor_;
};

} // namespace lacquer
