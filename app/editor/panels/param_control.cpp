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
    // On a track of kilometres, a pixel would be the whole scene.
    constexpr double longest_track = 5000;
    if (components.size() > 1 || param.max - param.min > longest_track)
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

/// Those that the open scene has are picked from a list.
void draw_names(const Editor& editor, const ParamControl& control, const Names& chosen) {
    const Scene* scene = editor.scene();
    if (!scene || !contains({"materials", "animations"}, control.param.unit)) {
        if (std::string text = join(chosen);
            ui::text_field(control.id, text, {.hint = "Names, with commas", .width = control.width}))
            control.set(split_names(text));
        return;
    }
    if (ui::button(control.id, describe(control.param, chosen), ui::Emphasis::normal, control.width))
        ImGui::OpenPopup(control.id.c_str());
    if (!ImGui::BeginPopup(control.id.c_str()))
        return;
    const Names known = control.param.unit == "materials" ? scene->material_names() : scene->animation_names();
    std::set<std::string> offered(known.begin(), known.end());
    offered.insert(chosen.begin(), chosen.end());
    if (offered.empty())
        ui::label("The scene has none", {color::faint_text});
    for (const std::string& name : offered) {
        if (bool ticked = contains(chosen, name); ui::tick(control.id + "/" + name, ticked)) {
            Names changed = chosen;
            if (std::erase(changed, name) == 0)
                changed.push_back(name);
            control.set(changed);
        }
        ImGui::SameLine();
        ui::label(name, {contains(known, name) ? color::text : color::warning});
    }
    ImGui::EndPopup();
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
    } else if (const auto* names = std::get_if<Names>(&value)) {
        draw_names(editor, control, *names);
    } else if (control.param.type == ParamType::curve) {
        ui::label(describe(control.param, value), {color::dim_text}, control.width);
    } else if (ui::button(control.id, describe(control.param, value), ui::Emphasis::normal, control.width)) {
        ask_for_file(editor, control);
    }
}

std::string describe(const Param& param, const Value& value) {
    if (const auto* file = std::get_if<fs::path>(&value))
        return file->empty() ? "None" : file->filename().string();
    if (const auto* names = std::get_if<Names>(&value))
        return names->empty() ? "None named" : join(*names);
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
