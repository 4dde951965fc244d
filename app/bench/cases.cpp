#include "app/bench/benchmark.h"
#include "core/stack/preset_file.h"

namespace lacquer::bench {
namespace {

Case effect_case(const Effect& effect, std::optional<double> radius) {
    Override start = starting_override(effect);
    if (radius)
        start.values["radius"] = Numbers{*radius};
    if (effect.id == "motion_blur")
        start.values["pan"] = Numbers{0.03, 0.01};
    return {radius ? fmt::format("{} radius {}", effect.id, *radius) : effect.id,
            {.volumes = {{.overrides = {{effect.id, start}}}}}};
}

} // namespace

std::vector<Case> all_cases(const EffectLibrary& library) {
    const std::map<std::string, std::vector<double>> radii{
        {"snn", {5, 20}}, {"atmos", {3, 8}}, {"line_art", {1, 4, 16}}};
    std::vector<Case> cases;
    for (const Effect* effect : library.all()) {
        // One that waits for a file has nothing to time.
        if (effect->passes.empty() || !resolve(effect_case(*effect, std::nullopt).preset, library).front().active)
            continue;
        if (!radii.contains(effect->id))
            cases.push_back(effect_case(*effect, std::nullopt));
        else
            for (const double radius : radii.at(effect->id))
                cases.push_back(effect_case(*effect, radius));
    }
    Diagnostics none;
    for (const std::string& name : shipped_preset_names())
        cases.push_back({"preset " + name, load_shipped_preset(name, library, none)});
    return cases;
}

} // namespace lacquer::bench
