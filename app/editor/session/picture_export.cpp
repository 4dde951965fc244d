#include "app/editor/session/picture_export.h"

#include "core/image/image_file.h"
#include "core/image/resize.h"
#include "core/render/transfer.h"

namespace lacquer::editor {
namespace {

Image render_view(const preview::View& view, Size size, Precision least, const EffectLibrary& library,
                  const TaskContext& context, Diagnostics& diagnostics) {
    Renderer renderer;
    gl::TargetPool pool;
    const preview::Input& input = *view.input;
    const Preset look = view.whole_look();
    std::optional<Picture> picture;
    if (!input.scene)
        picture = make_picture(resized(input.image(), size), pool, least);
    if (picture && input.depth)
        give_depth(*picture, *input.depth, pool);

    Names warnings;
    const auto render_at = [&](double time, const RunOptions& options) {
        const FrameSettings settings{.time = time, .eye = view.eye};
        if (picture) {
            const FramePlan plan = renderer.plan(picture->info, look, library, settings);
            warnings = plan.warnings;
            return renderer.render(*picture, plan, pool, options);
        }
        const SceneShot shot{input.scene, view.viewpoint, size, view.stereo, least, renderer.device().default_budget()};
        const ScenePlan plan = renderer.plan_scene(shot, look, library, settings);
        warnings = plan.warnings;
        return renderer.render_scene(plan, pool, options);
    };

    History history;
    const RunOptions options =
        RunOptions{.stop = context.stop, .progress = context.progress, .history = &history}.part(0.1, 0.9);
    const double frames = 1 + (has_history(look, library) ? frames_before(view.time, default_fps) : 0);
    const auto next_part = [&] { return options.part(history.frames() / frames, (history.frames() + 1) / frames); };
    if (frames > 1)
        history.replay_until(view.time, default_fps, [&](double time) { render_at(time, next_part()); });
    Image image = download_side_by_side(render_at(view.time, next_part()).target());
    for (const std::string& warning : warnings)
        diagnostics.warn(warning);
    return image;
}

} // namespace

Task export_task(const preview::View& view, Size size, const fs::path& file, const EffectLibrary& library,
                 Prompts& prompts) {
    const ImageEncoding encoding =
        choose_encoding(file, view.input->scene ? SampleType::half : view.input->image().stored_as);
    const auto work = [=, &library, &prompts](const TaskContext& context) -> Task::Finish {
        Diagnostics diagnostics;
        const Image image = render_view(view, size, encoding.precision(), library, context, diagnostics);
        const std::string bytes = encode_image(image, encoding);
        if (context.stop.stop_requested())
            return {};
        write_file(file, bytes);
        warn_of_lost_alpha(image, file, encoding, diagnostics);
        return [=, &prompts] {
            prompts.notify(diagnostics);
            prompts.status = fmt::format("Exported {} at {} × {}", file.filename().string(), size.width, size.height);
        };
    };
    return {Task::Lane::exporting, "Exporting " + file.filename().string(), true, work};
}

} // namespace lacquer::editor
