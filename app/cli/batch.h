#pragma once

#include "app/cli/commands.h"
#include "core/base/json_writer.h"
#include "core/gl/headless_context.h"

namespace lacquer::cli {

struct Output {
    fs::path file;
    double time;
};

struct Job {
    std::string input;
    std::vector<Output> outputs;
};

/// Renders the jobs of one `render` command, on a context of its own.
class Batch {
public:
    Batch(const RenderOptions& options, Preset preset, const EffectLibrary& library, bool makes_folders);

    void render(const Job& job, Diagnostics& diagnostics);

    [[nodiscard]] bool has_rendered() const { return peak_bytes_ > 0; }
    /// Of the last frame.
    [[nodiscard]] Json report() const;

private:
    /// Sets the names to the plan's warnings.
    using RenderFrame = std::function<Frame(const FrameSettings&, const RunOptions&, Names&)>;

    void render_image(const Job& job, Diagnostics& diagnostics);
    void render_scene(const Job& job, Diagnostics& diagnostics);
    void write_frames(const Job& job, ImageEncoding encoding, const RenderFrame& render_frame,
                      Diagnostics& diagnostics);

    const RenderOptions& options_;
    Preset preset_;
    const EffectLibrary& library_;
    bool makes_folders_;
    gl::HeadlessContext context_;
    Renderer renderer_;
    std::size_t budget_bytes_;
    gl::TargetPool pool_;
    std::vector<PassReport> passes_;
    std::size_t peak_bytes_ = 0;
};

} // namespace lacquer::cli
