#include "app/bench/benchmark.h"
#include "app/cli/commands.h"
#include "core/base/json_writer.h"
#include "core/gl/headless_context.h"

namespace lacquer::cli {
namespace {

Json row_to_json(const bench::Row& row, double copy_ms) {
    Json object = Json::object().set("name", row.name);
    for (std::size_t i = 0; i < row.timings.size(); ++i)
        object.set(render_path_names()[i],
                   Json::object().set("ms", row.timings[i].median_ms).set("spread", row.timings[i].spread));
    return object.set("gain", row.gain()).set("copies", row.tuned_ms() / copy_ms).set("agreement", row.agreement);
}

void print_row(const bench::Row& row, double copy_ms) {
    fmt::print("{:<26}", row.name);
    for (const bench::Timing& timing : row.timings)
        fmt::print("{:>10.3f} ±{:>3.0f}%", timing.median_ms, 100 * timing.spread);
    fmt::print("{:>8.2f}x{:>9.2f}\n", row.gain(), row.tuned_ms() / copy_ms);
    std::fflush(stdout);
}

} // namespace

int run_bench(const BenchOptions& options, const EffectLibrary& library) {
    std::vector<bench::Case> cases = bench::all_cases(library);
    std::erase_if(cases, [&](const bench::Case& entry) { return entry.name.find(options.only) == std::string::npos; });
    if (cases.empty())
        throw UsageError("--only {}: no row's name holds this text", options.only);

    const gl::HeadlessContext context;
    const gl::Device device = gl::current_device();
    const Size size = options.size.value_or(device.info.is_gpu ? Size{3840, 2160} : Size{640, 360});
    bench::Benchmark benchmark(size, library);
    const double copy_ms = benchmark.time_copy().median_ms;
    if (!options.json)
        fmt::print("{}, {}x{}. One copy of the frame takes {:.3f} ms.\n\n{:<26}{:>16}{:>16}{:>16}{:>9}{:>9}\n",
                   device.renderer, size.width, size.height, copy_ms, "", "tuned ms", "plain ms", "fragment ms", "gain",
                   "copies");

    Json rows = Json::array();
    Diagnostics diagnostics;
    for (const bench::Case& entry : cases) {
        diagnostics.attempt([&] {
            const bench::Row row = benchmark.run(entry);
            rows.add(row_to_json(row, copy_ms));
            if (!options.json)
                print_row(row, copy_ms);
        });
    }
    if (options.json)
        fmt::print("{}", Json::object()
                             .set("device", device.renderer)
                             .set("width", size.width)
                             .set("height", size.height)
                             .set("copy_ms", copy_ms)
                             .set("rows", rows)
                             .text());
    stop_on_errors(diagnostics);
    return exit_done;
}

} // namespace lacquer::cli
