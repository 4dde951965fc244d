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
    const FrameSettings settings{.time = view.time, .eye = view.eye};
    const RunOptions options = RunOptions{.stop = context.stop, .progress = context.progress}.part(0.1, 0.9);
    if (input.scene) {
        const SceneShot shot{input.scene, view.viewpoint, size, view.stereo, least, renderer.device().default_budget()};
        const ScenePlan plan = renderer.plan_scene(shot, view.whole_look(), library, settings);
        for (const std::string& warning : plan.warnings)
            diagnostics.warn(warning);
        return download_side_by_side(renderer.render_scene(plan, pool, options).target());
    }
    Picture picture = make_picture(resized(input.image(), size), pool, least);
    if (input.depth)
        give_depth(picture, *input.depth, pool);
    context.progress(0.1);
    return download(
        renderer.render(picture, renderer.plan(picture.info, view.whole_look(), library, settings), pool, options)
            .target());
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
