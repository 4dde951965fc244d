#include "app/cli/batch.h"

#include "core/base/limits.h"
#include "core/image/resize.h"
#include "core/render/sample_picture.h"
#include "core/render/transfer.h"
#include "core/scene/scene_file.h"

namespace lacquer::cli {
namespace {

/// The renderer's errors do not know which input they are about.
template <class Step>
std::invoke_result_t<Step> naming(const Job& job, const Step& step) {
    try {
        return step();
    } catch (const Error& error) {
        throw Error("{}: {}", job.input, error.what());
    }
}

} // namespace

Batch::Batch(const RenderOptions& options, Preset preset, const EffectLibrary& library, bool makes_folders)
    : options_(options), preset_(std::move(preset)), library_(library), makes_folders_(makes_folders),
      budget_bytes_(options.memory_mib ? static_cast<std::size_t>(std::min(*options.memory_mib, 1e9) * limits::mebibyte)
                                       : renderer_.device().default_budget()),
      pool_(budget_bytes_) {}

void Batch::render(const Job& job, Diagnostics& diagnostics) {
    if (names_a_scene(job.input))
        render_scene(job, diagnostics);
    else
        render_image(job, diagnostics);
}

void Batch::render_image(const Job& job, Diagnostics& diagnostics) {
    Image image = load_input(job.input, diagnostics);
    const Size own_size = image.size();
    if (options_.size)
        image = resized(image, *options_.size);
    const ImageEncoding encoding = choose_encoding(job.outputs.front().file, image.stored_as, options_.bits);
    Picture picture =
        naming(job, [&] { return make_picture(image, pool_, encoding.precision(), options_.stereo ? 2 : 1); });
    image = {};
    if (!options_.depth.empty()) {
        const Image metres = read_depth_map(options_.depth, options_.depth_range, diagnostics);
        if (const Size size = metres.size();
            std::abs(1 - 1.0 * size.width * own_size.height / size.height / own_size.width) > 0.02)
            diagnostics.warn(fmt::format("{}: this {}x{} depth map is stretched over a picture of {}x{}",
                                         options_.depth, size.width, size.height, own_size.width, own_size.height));
        naming(job, [&] { give_depth(picture, metres, pool_); });
    }
    const auto render_frame = [&](const FrameSettings& settings, const RunOptions& run, Names& warnings) {
        const FramePlan plan = renderer_.plan(picture.info, preset_, library_, settings);
        warnings = plan.warnings;
        return renderer_.render(picture, plan, pool_, run);
    };
    write_frames(job, encoding, render_frame, diagnostics);
}

void Batch::render_scene(const Job& job, Diagnostics& diagnostics) {
    const ImageEncoding encoding = choose_encoding(job.outputs.front().file, SampleType::half, options_.bits);
    const SceneShot shot{load_scene(job.input, diagnostics),
                         options_.viewpoint,
                         options_.size.value_or(default_scene_size),
                         options_.stereo,
                         encoding.precision(),
                         budget_bytes_};
    if (!options_.depth.empty())
        diagnostics.warn(fmt::format("{}: a scene has its own depth, so --depth is not used", job.input));
    const auto render_frame = [&](const FrameSettings& settings, const RunOptions& run, Names& warnings) {
        const ScenePlan plan = renderer_.plan_scene(shot, preset_, library_, settings);
        warnings = plan.warnings;
        return renderer_.render_scene(plan, pool_, run);
    };
    write_frames(job, encoding, render_frame, diagnostics);
}

void Batch::write_frames(const Job& job, ImageEncoding encoding, const RenderFrame& render_frame,
                         Diagnostics& diagnostics) {
    FrameSettings settings = options_.frame;
    settings.eye = options_.viewpoint.eye.value_or(settings.eye);
    History history;
    History* const kept = has_history(preset_, library_) ? &history : nullptr;
    constexpr double many_frames = 240;
    if (const double before = frames_before(job.outputs.front().time, settings.fps); kept && before > many_frames)
        fmt::print(stderr, "{}: an effect keeps a history, so {:.0f} earlier frames come first\n", job.input, before);
    Names warnings;
    std::set<std::string> warned;
    const auto render_at = [&](double time, std::vector<PassReport>* report) {
        settings.time = time;
        return render_frame(settings, {.report = report, .history = kept}, warnings);
    };
    for (const Output& output : job.outputs) {
        const Image image = naming(job, [&] {
            if (kept)
                history.replay_until(output.time, settings.fps, [&](double time) { render_at(time, nullptr); });
            return download_side_by_side(render_at(output.time, options_.report.empty() ? nullptr : &passes_).target());
        });
        history.advance();
        for (const std::string& warning : warnings)
            if (warned.insert(warning).second)
                diagnostics.warn(fmt::format("{}: {}", job.input, warning));
        peak_bytes_ = pool_.peak_bytes();
        if (makes_folders_)
            create_folder(output.file.parent_path());
        write_file(output.file, encode_image(image, encoding));
        warn_of_lost_alpha(image, output.file, encoding, diagnostics);
    }
}

Json Batch::report() const {
    Json passes = Json::array();
    for (const PassReport& pass : passes_)
        passes.add(
            Json::object().set("name", pass.name).set("effects", Json::array_of(pass.effects)).set("ms", pass.ms));
    return Json::object().set("passes", passes).set("peak_bytes", peak_bytes_);
}

} // namespace lacquer::cli
