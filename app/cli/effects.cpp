#include "app/cli/commands.h"
#include "core/effect/value_json.h"

#include <cmath>

namespace lacquer::cli {
namespace {

Json param_to_json(const Param& param) {
    Json object = Json::object()
                      .set("name", param.name)
                      .set("type", param_type_names().at(static_cast<std::size_t>(param.type)))
                      .set("default", value_to_json(param, param.default_value, {}))
                      .set("min", param.min)
                      .set("max", param.max)
                      .set("help", param.help);
    if (!param.unit.empty())
        object.set("unit", param.unit);
    if (!param.choices.empty())
        object.set("choices", Json::array_of(param.choices));
    return object;
}

Json effect_to_json(const Effect& effect) {
    Json params = Json::array();
    for (const Param& param : effect.params)
        params.add(param_to_json(param));
    return Json::object()
        .set("id", effect.id)
        .set("title", effect.title)
        .set("category", effect.category)
        .set("summary", effect.summary)
        .set("at", name_of(effect.default_point))
        .set("rank", effect.rank)
        .set("params", params);
}

std::string describe_range(const Param& param) {
    if (!param.choices.empty())
        return join(param.choices, "|");
    if (param.type == ParamType::color || (std::isinf(param.min) && std::isinf(param.max)))
        return param_type_names().at(static_cast<std::size_t>(param.type));
    return fmt::format("{}..{} {}", param.min, param.max, param.unit);
}

void print_effect(const Effect& effect) {
    fmt::print("{} (at {}): {}\n", effect.id, name_of(effect.default_point), effect.summary);
    for (const Param& param : effect.params) {
        std::string value = value_to_json(param, param.default_value, {}).text();
        std::erase(value, '\n');
        fmt::print("  {:<14} {:<10} {:<10} {}\n", param.name, value, describe_range(param), param.help);
    }
    fmt::print("\n");
}

} // namespace

int run_effects(bool json, const EffectLibrary& library) {
    Json effects = Json::array();
    for (const Effect* effect : library.all()) {
        if (json)
            effects.add(effect_to_json(*effect));
        else
            print_effect(*effect);
    }
    if (json)
        fmt::print("{}", Json::object().set("effects", effects).text());
    return exit_done;
}

} // namespace lacquer::cli
