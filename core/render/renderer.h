#pragma once

#include "core/plan/scene_planner.h"
#include "core/render/picture.h"

namespace lacquer {

class SceneRenderer;

struct FrameSettings {
    RenderPath path = RenderPath::tuned;
    double time = 0;
    /// Where the volumes are blended for an image. For a scene it is where the camera is.
    Vec3 eye{};
    /// For a preview at reduced size: the height of the picture that it stands for.
    std::optional<int> full_height;
    double fps = default_fps;
    /// How many frames came before, if that does not follow from the time.
    std::optional<int> number;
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
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// `frame` describes the input; its scale and time are filled in here.
    [[nodiscard]] FramePlan plan(FrameInfo frame, const Preset& preset, const EffectLibrary& library,
                                 const FrameSettings& settings) const;
    Frame render(const Picture& picture, const FramePlan& plan, gl::TargetPool& pool, const RunOptions& options = {});

    [[nodiscard]] ScenePlan plan_scene(const SceneShot& shot, const Preset& preset, const EffectLibrary& library,
                                       const FrameSettings& settings);
    Frame render_scene(const ScenePlan& plan, gl::TargetPool& pool, const RunOptions& options = {});
    /// Only the plan's steps: the picture that its `post` starts from.
    Picture draw_scene(const ScenePlan& plan, gl::TargetPool& pool, const RunOptions& options = {});

    [[nodiscard]] Executor& executor() { return executor_; }
    [[nodiscard]] const gl::Device& device() const { return executor_.device(); }

private:
    Executor executor_;
    ScenePlanner scene_planner_;
    std::unique_ptr<SceneRenderer> scenes_;
};

} // namespace lacquer
