#pragma once

#include "core/render/renderer.h"

namespace lacquer {

/// The frames of one input under one look, in order of time. It must not outlive what it is given.
class Take {
public:
    using Subject = std::variant<const Picture*, SceneShot>;

    Take(Renderer& renderer, gl::TargetPool& pool, const Preset& look, const EffectLibrary& library,
         const FrameSettings& settings);

    /// Whether a frame depends on those before it.
    [[nodiscard]] bool has_history() const { return has_history_; }

    /// The next frame.
    Frame render(const Subject& subject, double time, const RunOptions& options = {});
    /// The same, for a subject that was there from frame 0: the frames that a history lacks are rendered first.
    Frame seek(const Subject& subject, double time, const RunOptions& options = {});

    /// Those that have arisen since the last call, each once in a take.
    Names new_warnings() { return std::exchange(new_warnings_, {}); }

private:
    Frame draw(const Subject& subject, double time, RunOptions options);

    Renderer& renderer_;
    gl::TargetPool& pool_;
    const Preset& look_;
    const EffectLibrary& library_;
    FrameSettings settings_;
    bool has_history_;
    History history_;
    std::set<std::string> warned_;
    Names new_warnings_;
};

} // namespace lacquer
