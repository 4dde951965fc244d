#include "app/cli/commands.h"
#include "app/cli/output_names.h"
#include "core/base/json_writer.h"
#include "core/base/limits.h"
#include "core/gl/headless_context.h"
#include "core/image/image_file.h"
#include "core/image/resize.h"
#include "core/render/sample_picture.h"
#include "core/render/transfer.h"
#include "core/stack/preset_file.h"
#include "core/stack/preset_reader.h"

#include <algorithm>

namespace lacquer::cli {
namespace {

struct Output {
    fs::path file;
    double time;
};

struct Job {
    std::string input;
    std::vector<Output> outputs;
};

std::vector<Job> list_jobs(const RenderOptions& options, const OutputNames& names) {
    const FrameRange frames = options.frames.value_or(FrameRange{});
    if (names.is_one_file() && (options.inputs.size() > 1 || frames.last > frames.first))
        throw UsageError("-o {}: there are several pictures to write; expected a folder, ending in /, or a pattern "
                         "such as f_%04d.png",
                         options.output);
    std::vector<Job> jobs;
    for (const std::string& input : options.inputs) {
        Job job{input};
        for (int frame = frames.first; frame <= frames.last; ++frame)
            job.outputs.push_back({names.name(input, jobs.size(), options.frames ? std::optional(frame) : std::nullopt),
                                   options.frames ? frame / options.fps : options.frame.time});
        jobs.push_back(std::move(job));
    }
    return jobs;
}

/// Before any work is done: no output may land on an input, or on another output.
void check_outputs(const std::vector<Job>& jobs, const RenderOptions& options) {
    std::set<fs::path> inputs;
    for (const std::string& input : options.inputs)
        inputs.insert(resolved_path(input));
    if (!options.preset.empty())
        inputs.insert(resolved_path(options.preset));

    std::map<fs::path, std::string> writers;
    const auto claim = [&](const fs::path& file, const std::string& writer) {
        refuse_to_overwrite(file, inputs);
        if (const auto [other, is_new] = writers.try_emplace(resolved_path(file), writer); !is_new)
            throw Error("{} and {} would both be written to {}", other->second, writer, file.string());
    };
    for (const Job& job : jobs)
        for (const Output& output : job.outputs)
            claim(output.file, job.input);
    if (!options.report.empty())
        claim(options.report, "the report");
}

Preset load_look(const RenderOptions& options, const EffectLibrary& library) {
    Diagnostics diagnostics;
    Preset preset = options.preset.empty() ? Preset{} : load_preset(options.preset, library, diagnostics);
    apply_assignments(preset, options.assignments, library, diagnostics);
    if (!diagnostics.reaches(Severity::unknown_name))
        warn_of_idle_effects(preset, options.preset.empty() ? "--set" : options.preset, library, diagnostics);
    stop_on_errors(diagnostics);
    return preset;
}

class Batch {
public:
    Batch(const RenderOptions& options, Preset preset, const EffectLibrary& library, bool makes_folders)
        : options_(options), preset_(std::move(preset)), library_(library), makes_folders_(makes_folders),
          pool_(static_cast<std::size_t>(std::min(options.memory_mib.value_or(1e9), 1e9) * limits::mebibyte)) {}

    void render(const Job& job, Diagnostics& diagnostics) {
        Image image = load_input(job.input, diagnostics);
        if (options_.size)
            image = resized(image, *options_.size);
        const ImageEncoding encoding = choose_encoding(job.outputs.front().file, image.stored_as, options_.bits);
        const Picture picture = naming(job, [&] { return make_picture(image, pool_, encoding.precision()); });
        for (const Output& output : job.outputs) {
            image = naming(job, [&] { return render_frame(picture, output.time); });
            if (makes_folders_)
                create_folder(output.file.parent_path());
            write_file(output.file, encode_image(image, encoding));
            warn_of_lost_alpha(image, output.file, encoding, diagnostics);
        }
    }

    [[nodiscard]] Json report() const {
        Json passes = Json::array();
        for (const PassReport& pass : passes_)
            passes.add(
                Json::object().set("name", pass.name).set("effects", Json::array_of(pass.effects)).set("ms", pass.ms));
        return Json::object().set("passes", passes).set("peak_bytes", peak_bytes_);
    }

    [[nodiscard]] bool has_rendered() const { return peak_bytes_ > 0; }

private:
    /// The renderer's errors do not know which input they are about.
    template <class Step>
    static std::invoke_result_t<Step> naming(const Job& job, const Step& step) {
        try {
            return step();
        } catch (const Error& error) {
            throw Error("{}: {}", job.input, error.what());
        }
    }

    Image render_frame(const Picture& picture, double time) {
        FrameSettings settings = options_.frame;
        settings.time = time;
        const Frame frame = renderer_.render(picture, renderer_.plan(picture.info, preset_, library_, settings), pool_,
                                             {.report = options_.report.empty() ? nullptr : &passes_});
        peak_bytes_ = pool_.peak_bytes();
        return download(frame.target());
    }

    const RenderOptions& options_;
    Preset preset_;
    const EffectLibrary& library_;
    bool makes_folders_;
    gl::HeadlessContext context_;
    Renderer renderer_;
    gl::TargetPool pool_;
    std::vector<PassReport> passes_;
    std::size_t peak_bytes_ = 0;
};

} // namespace

int run_render(const RenderOptions& options, const EffectLibrary& library) {
    for (const std::string& assignment : options.assignments)
        if (!is_assignment(assignment))
            throw UsageError("--set {}: expected effect.parameter=value", assignment);
    const OutputNames names(options.output, options.format);
    const std::vector<Job> jobs = list_jobs(options, names);
    check_outputs(jobs, options);

    Batch batch(options, load_look(options, library), library, !names.is_one_file());
    int status = exit_done;
    for (const Job& job : jobs) {
        Diagnostics diagnostics;
        diagnostics.attempt([&] { batch.render(job, diagnostics); });
        print_diagnostics(diagnostics);
        if (diagnostics.reaches(Severity::error))
            status = exit_failed;
    }
    if (!options.report.empty() && batch.has_rendered())
        write_file(options.report, batch.report().text());
    return status;
}

} // namespace lacquer::cli
