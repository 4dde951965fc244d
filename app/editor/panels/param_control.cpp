#include "app/editor/panels/param_control.h"

#include "app/editor/shell/widgets.h"
#include "core/image/image_file.h"

#include <algorithm>

namespace lacquer::editor {
namespace {

std::string spoken(std::string name) {
    std::ranges::replace(name, '_', ' ');
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z')
        name[0] += 'A' - 'a';
    return name;
}

bool draw_numbers(const ParamControl& control, Numbers& numbers) {
    const Param& param = control.param;
    const ui::NumberRange range{std::max(param.min, -1e9), std::min(param.max, 1e9), param.type == ParamType::integer,
                                param.unit};
    const std::span components(numbers.data(), component_count(param.type));
    if (param.type == ParamType::color)
        return ui::color_field(control.id, components.first<3>(), range, control.width);
    if (param.type == ParamType::boolean) {
        bool ticked = numbers[0] != 0;
        const bool changed = ui::tick(control.id, ticked);
        numbers[0] = ticked;
        return changed;
    }
    if (param.type == ParamType::choice) {
        Names titles(param.choices.size());
        std::ranges::transform(param.choices, titles.begin(), spoken);
        auto chosen = static_cast<std::size_t>(numbers[0]);
        const bool changed = ui::drop_down(control.id, titles, chosen, control.width);
        numbers[0] = static_cast<double>(chosen);
        return changed;
    }
    if (components.size() > 1 || !std::isfinite(param.max - param.min))
        return ui::number_fields(control.id, components, range, control.width);
    const double blended = std::get<Numbers>(control.blended)[0];
    return ui::slider_with_field(control.id, numbers[0], range, control.width, control.applied,
                                 blended != numbers[0] ? std::optional(blended) : std::nullopt);
}

void ask_for_file(Editor& editor, const ParamControl& control) {
    const bool is_lut = control.param.type == ParamType::lut;
    const auto on_chosen = [is_lut, set = control.set](const std::vector<fs::path>& files) {
        const fs::path file = fs::absolute(files.front());
        set(is_lut ? Value(CrossFade{{file}}) : Value(file));
    };
    editor.session.choose({.title = "Choose " + control.param.label,
                           .folder = editor.session.last_folder(),
                           .extensions = is_lut ? Names{"cube", "png"} : image_extensions(),
                           .on_chosen = on_chosen});
}

std::string describe_source(const FadeSource& entry) {
    if (const auto* curve = std::get_if<Curve>(&entry.source))
        return fmt::format("{} keys", curve->size());
    const auto* file = std::get_if<fs::path>(&entry.source);
    return file ? file->filename().string() : "None";
}

} // namespace

void draw_param_control(Editor& editor, const ParamControl& control, const Value& value) {
    if (const auto* stored = std::get_if<Numbers>(&value)) {
        if (Numbers numbers = *stored; draw_numbers(control, numbers))
            control.set(numbers);
    } else if (control.param.type == ParamType::curve) {
        ui::label(describe(control.param, value), {color::dim_text}, control.width);
    } else if (ui::button(control.id, describe(control.param, value), ui::Emphasis::normal, control.width)) {
        ask_for_file(editor, control);
    }
}

std::string describe(const Param& param, const Value& value) {
    if (const auto* file = std::get_if<fs::path>(&value))
        return file->empty() ? "None" : file->filename().string();
    Names parts;
    if (const auto* fade = std::get_if<CrossFade>(&value)) {
        for (const FadeSource& entry : *fade)
            parts.push_back(describe_source(entry));
        return join(parts, " + ");
    }
    const auto& numbers = std::get<Numbers>(value);
    if (param.type == ParamType::boolean)
        return numbers[0] != 0 ? "On" : "Off";
    if (param.type == ParamType::choice)
        return spoken(param.choices.at(static_cast<std::size_t>(numbers[0])));
    for (std::size_t i = 0; i < component_count(param.type); ++i)
        parts.push_back(fmt::format("{:.4g}", numbers[i]));
    return join(parts);
}

} // namespace lacquer::editor
