#include "core/effect/value_json.h"

#include <algorithm>
#include <span>

namespace lacquer {
namespace {

Numbers read_numbers(const JsonNode& node, std::size_t count) {
    Numbers numbers{};
    std::ranges::copy(node.numbers(count), numbers.begin());
    return numbers;
}

Numbers read_color(const JsonNode& node) {
    if (node.is_array())
        return read_numbers(node, 3);
    const std::string hex = node.is_string() ? ascii_lower(node.string()) : "";
    if (hex.size() != 7 || hex[0] != '#' || hex.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
        node.fail_expecting("a colour, [r, g, b] or \"#rrggbb\"");
    const auto channel = [&](std::size_t i) { return std::stoi(hex.substr(1 + 2 * i, 2), nullptr, 16) / 255.0; };
    return {channel(0), channel(1), channel(2)};
}

Curve read_curve(const JsonNode& node) {
    Curve curve;
    for (const JsonNode& key : node.items()) {
        curve.push_back(read_numbers(key, 4));
        if (curve.size() > 1 && curve.back()[0] < curve[curve.size() - 2][0])
            key.fail("expected the curve's keys in order of time");
    }
    return curve;
}

Curve read_gradient(const JsonNode& node) {
    Curve stops;
    for (const JsonNode& stop : node.items()) {
        const std::vector<JsonNode> parts = stop.items();
        if (parts.size() == 2) {
            const Numbers color = read_color(parts[1]);
            stops.push_back({parts[0].number(), color[0], color[1], color[2]});
        } else {
            stops.push_back(read_numbers(stop, 4));
        }
        if (stops.size() > 1 && stops.back()[0] < stops[stops.size() - 2][0])
            stop.fail("expected the gradient's stops in order of position");
    }
    if (stops.empty())
        node.fail_expecting("at least one stop");
    return stops;
}

Json source_to_json(const FadeSource& entry, const fs::path& folder) {
    if (const auto* path = std::get_if<fs::path>(&entry.source))
        return path_to_json(*path, folder);
    const auto* curve = std::get_if<Curve>(&entry.source);
    if (!curve)
        return {};
    Json keys = Json::array();
    for (const Numbers& key : *curve)
        keys.add(Json::array_of(key));
    return keys;
}

Json fade_to_json(const CrossFade& fade, const fs::path& folder) {
    if (fade.size() == 1)
        return source_to_json(fade[0], folder);
    Json sources = Json::array();
    for (const FadeSource& entry : fade)
        sources.add(Json::object().set("source", source_to_json(entry, folder)).set("weight", entry.weight));
    return Json::object().set("fade", sources);
}

} // namespace

fs::path read_path(const JsonNode& node, const fs::path& folder) {
    std::string text = node.is_null() ? "" : node.file_name();
    // A preset written on Windows may use backslashes, but elsewhere they can be part of a file's name.
    if (std::error_code ignored; text.find('\\') != std::string::npos && !fs::exists(folder / text, ignored))
        std::ranges::replace(text, '\\', '/');
    return text.empty() ? fs::path() : joined_path(resolved_path(folder / "."), text);
}

Json path_to_json(const fs::path& path, const fs::path& folder) {
    return path.empty() ? Json() : Json::file_name(relative_path(path, resolved_path(folder / ".")));
}

Value read_value(const Param& param, const JsonNode& node, const fs::path& folder) {
    switch (param.type) {
    case ParamType::real:
        return Numbers{node.number()};
    case ParamType::integer:
        return Numbers{node.whole_number()};
    case ParamType::boolean:
        return Numbers{node.boolean() ? 1.0 : 0.0};
    case ParamType::choice:
        return Numbers{static_cast<double>(node.choice(param.choices))};
    case ParamType::color:
        return read_color(node);
    case ParamType::image:
        return read_path(node, folder);
    case ParamType::curve:
        return CrossFade{node.is_null() ? FadeSource{} : FadeSource{read_curve(node)}};
    case ParamType::gradient:
        return CrossFade{node.is_null() ? FadeSource{} : FadeSource{read_gradient(node)}};
    case ParamType::lut: {
        const fs::path path = read_path(node, folder);
        return CrossFade{path.empty() ? FadeSource{} : FadeSource{path}};
    }
    case ParamType::names:
        return node.is_string() ? split_names(node.string()) : node.strings();
    default:
        return read_numbers(node, component_count(param.type));
    }
}

Json value_to_json(const Param& param, const Value& value, const fs::path& folder) {
    if (const auto* path = std::get_if<fs::path>(&value))
        return path_to_json(*path, folder);
    if (const auto* fade = std::get_if<CrossFade>(&value))
        return fade_to_json(*fade, folder);
    if (const auto* names = std::get_if<Names>(&value))
        return Json::array_of(*names);
    const auto& numbers = std::get<Numbers>(value);
    if (param.type == ParamType::boolean)
        return numbers[0] != 0;
    if (param.type == ParamType::choice)
        return param.choices.at(static_cast<std::size_t>(numbers[0]));
    const std::size_t count = component_count(param.type);
    return count == 1 ? Json(numbers[0]) : Json::array_of(std::span(numbers).first(count));
}

} // namespace lacquer
