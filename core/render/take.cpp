#include "core/render/take.h"

namespace lacquer {

Take::Take(Renderer& renderer, gl::TargetPool& pool, const Preset& look, const EffectLibrary& library,
           const FrameSettings& settings)
    : renderer_(renderer), pool_(pool), look_(look), library_(library), settings_(settings),
      has_history_(lacquer::has_history(look, library)) {}

Frame Take::render(const Subject& subject, double time, const RunOptions& options) {
    Frame frame = draw(subject, time, options);
    history_.advance();
    return frame;
}

Frame Take::seek(const Subject& subject, double time, const RunOptions& options) {
    if (!has_history_)
        return render(subject, time, options);
    const int first = history_.frames();
    const double count = std::max(frames_before(time, settings_.fps) - first, 0.0) + 1;
    const auto next_part = [&] {
        return options.part((history_.frames() - first) / count, (history_.frames() - first + 1) / count);
    };
    history_.replay_until(time, settings_.fps, [&](double earlier) {
        RunOptions unreported = next_part();
        unreported.report = nullptr;
        draw(subject, earlier, unreported);
    });
    return render(subject, time, next_part());
}

Frame Take::draw(const Subject& subject, double time, RunOptions options) {
    settings_.time = time;
    if (has_history_) {
        options.history = &history_;
        settings_.number = history_.frames();
    }
    const auto note = [&](const Names& warnings) {
        for (const std::string& warning : warnings)
            if (warned_.insert(warning).second)
                new_warnings_.push_back(warning);
    };
    if (const auto* picture = std::get_if<const Picture*>(&subject)) {
        const FramePlan plan = renderer_.plan((*picture)->info, look_, library_, settings_);
        note(plan.warnings);
        return renderer_.render(**picture, plan, pool_, options);
    }
    const ScenePlan plan = renderer_.plan_scene(std::get<SceneShot>(subject), look_, library_, settings_);
    note(plan.warnings);
    return renderer_.render_scene(plan, pool_, options);
}

} // namespace lacquer
