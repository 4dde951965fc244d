#include "app/editor/session/picture_export.h"

#include "core/image/image_file.h"
#include "core/image/resize.h"
#include "core/render/transfer.h"

namespace lacquer::editor {
namespace {

Image render_view(const preview::View& view, Size size, Precision least, const EffectLibrary& library,
                  const TaskContext& context) {
    Renderer renderer;
    gl::TargetPool pool;
    const Picture picture = make_picture(resized(view.input->image(), size), pool, least);
    context.progress(0.1);
    const FramePlan plan = renderer.plan(picture.info, *view.look, library, {.time = view.time, .eye = view.eye});
    const auto report = [&](double fraction) { context.progress(0.1 + 0.8 * fraction); };
    return download(renderer.render(picture, plan, pool, {.stop = context.stop, .progress = report}).target());
}

} // namespace

Task export_task(const preview::View& view, Size size, const fs::path& file, const EffectLibrary& library,
                 Prompts& prompts) {
    const ImageEncoding encoding = choose_encoding(file, view.input->image().stored_as);
    const auto work = [=, &library, &prompts](const TaskContext& context) -> Task::Finish {
        const Image image = render_view(view, size, encoding.precision(), library, context);
        const std::string bytes = encode_image(image, encoding);
        if (context.stop.stop_requested())
            return {};
        write_file(file, bytes);
        Diagnostics diagnostics;
        warn_of_lost_alpha(image, file, encoding, diagnostics);
        return [=, &prompts] {
            prompts.notify(diagnostics);
            prompts.status = fmt::format("Exported {} at {} × {}", file.filename().string(), size.width, size.height);
        };
    };
    return {Task::Lane::exporting, "Exporting " + file.filename().string(), true, work};
}

} // namespace lacquer::editor
