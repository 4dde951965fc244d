#include "app/cli/batch.h"
#include "app/cli/output_names.h"
#include "core/stack/preset_file.h"
#include "core/stack/preset_reader.h"

#include <algorithm>

namespace lacquer::cli {
namespace {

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
                                   options.frames ? frame / options.frame.fps : options.frame.time});
        jobs.push_back(std::move(job));
    }
    return jobs;
}

/// Before any work is done: no output may land on an input, or on another output.
void check_outputs(const std::vector<Job>& jobs, const RenderOptions& options, const Preset& preset) {
    std::set<fs::path> inputs;
    for (const std::string& input : options.inputs)
        inputs.insert(resolved_path(input));
    for (const std::string& file : {options.preset, options.depth})
        if (!file.empty())
            inputs.insert(resolved_path(file));
    for (const fs::path& file : preset.files())
        inputs.insert(resolved_path(file));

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

std::pair<Preset, EffectLibrary> load_look(const RenderOptions& options, const EffectLibrary& installed) {
    Diagnostics diagnostics;
    Preset preset = options.preset.empty() ? Preset{} : load_preset(options.preset, installed, diagnostics);
    EffectLibrary library = library_for(preset, installed);
    apply_assignments(preset, options.assignments, library, diagnostics);
    if (!diagnostics.reaches(Severity::unknown_name))
        warn_of_idle_effects(preset, options.preset.empty() ? "--set" : options.preset, library, diagnostics);
    stop_on_errors(diagnostics);
    return {std::move(preset), std::move(library)};
}

} // namespace

int run_render(const RenderOptions& options, const EffectLibrary& library) {
    for (const std::string& assignment : options.assignments)
        if (!is_assignment(assignment))
            throw UsageError("--set {}: expected effect.parameter=value", assignment);
    const OutputNames names(options.output, options.format);
    const std::vector<Job> jobs = list_jobs(options, names);
    auto [preset, effects] = load_look(options, library);
    check_outputs(jobs, options, preset);

    Batch batch(options, std::move(preset), effects, !names.is_one_file());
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
