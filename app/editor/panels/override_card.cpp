#include "app/document/edits.h"
#include "app/editor/panels/panels.h"
#include "app/editor/panels/param_control.h"

namespace lacquer::editor {
namespace {

/// One volume's override of one effect instance.
class Card {
public:
    Card(Editor& editor, const InstanceId& id, const Override& source)
        : editor_(editor), id_(id), source_(source), effect_(editor.library.find(effect_id_of(id))),
          title_(document::instance_title(id, editor.library)) {}

    void draw() {
        const ui::Card card(editor_.selection.instance == id_);
        draw_header();
        if (!editor_.selection.collapsed.contains(id_)) {
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha, source_.enabled ? 1.0F : 0.5F);
            for (std::size_t i = 0; effect_ && i < effect_->params.size(); ++i)
                draw_param(i, card.width);
            draw_unknown();
            ImGui::PopStyleVar();
        }
    }

private:
    void edit(const std::string& what, const std::function<void(Override&)>& change) const {
        editor_.edit_override(fmt::format("{}: {}", title_, what), id_, change);
    }

    void draw_header() {
        const bool collapsed = editor_.selection.collapsed.contains(id_);
        const ui::Row row(id_, false, ImGui::GetFrameHeight());
        ui::tooltip(effect_ ? effect_->summary : "");
        if (row.clicked && editor_.selection.collapsed.erase(id_) == 0)
            editor_.selection.collapsed.insert(id_);
        ImGui::OpenPopupOnItemClick("more");

        ImRect place = row.whole;
        ui::place_cursor(ui::cut_left(place, px(22)));
        if (bool enabled = source_.enabled; ui::tick(id_ + "/enabled", enabled))
            edit(enabled ? "enable" : "disable", [&](Override& target) { target.enabled = enabled; });
        ui::place_cursor(ui::cut_right(place, ImGui::GetFrameHeight()));
        if (ui::icon_button(id_ + "/more", icon::more, "Copy, reset or remove"))
            ImGui::OpenPopup("more");
        if (effect_ && !collapsed) {
            draw_tick_all(ui::cut_right(place, px(40)), "None", false);
            draw_tick_all(ui::cut_right(place, px(28)), "All", true);
        }
        ui::draw_text(ui::cut_left(place, px(13)), collapsed ? icon::collapsed : icon::expanded, {color::faint_text});
        ui::draw_text(place, title_, {source_.enabled ? color::text : color::faint_text, true});
        draw_menu();
    }

    void draw_tick_all(const ImRect& place, const std::string& text, bool ticked) const {
        ui::place_cursor(place);
        if (ui::button(id_ + "/" + text, text, ui::Emphasis::flat, place.GetWidth()))
            edit("override " + ascii_lower(text), [&](Override& target) {
                for (const Param& param : effect_->params)
                    document::set_ticked(target, param, ticked);
            });
        ui::tooltip(ticked ? "Override every parameter" : "Override none, and keep their values");
    }

    void draw_menu() const {
        if (!ImGui::BeginPopup("more"))
            return;
        if (ui::menu_item("Copy"))
            copy_overrides({{id_, source_}}, editor_);
        if (ui::menu_item("Paste"))
            perform(action_titled("Paste Overrides"), editor_);
        if (ui::menu_item("Reset", effect_ != nullptr))
            edit("reset", [&](Override& target) { target = starting_override(*effect_); });
        if (ui::menu_item("Remove"))
            editor_.edit("Remove " + title_, [&](document::State& state) {
                document::remove_override(state, editor_.selection.volume, id_);
            });
        ImGui::EndPopup();
    }

    /// "Base 40%, Inside 60%".
    [[nodiscard]] std::string makers(const Param& param) const {
        Names parts;
        double left = 1;
        for (const Contribution& part : contributions(editor_.shown_look(), id_, param, editor_.eye())) {
            parts.push_back(
                fmt::format("{} {:.0f}%", document::volume_title(editor_.preset(), part.volume), 100 * part.weight));
            left -= part.weight;
        }
        if (left > 0.005)
            parts.push_back(fmt::format("default {:.0f}%", 100 * left));
        return join(parts);
    }

    [[nodiscard]] std::string help_text(const Param& param, const Value& blended) const {
        const std::string range =
            std::isfinite(param.max - param.min) ? fmt::format(", from {:g} to {:g}", param.min, param.max) : "";
        return fmt::format("{}\n\n{}.{}: default {}{}\nNow {}: {}", param.help, id_, param.name,
                           describe(param, param.default_value), range, describe(param, blended), makers(param));
    }

    /// It holds no reference to the card, since a file dialog may call it much later.
    [[nodiscard]] std::function<void(const Value&)> setter(const Param& param) const {
        return [&editor = editor_, &param, id = id_, volume = editor_.selection.volume,
                label = fmt::format("{}: {}", title_, param.label)](const Value& value) {
            editor.edit(label, [&](document::State& state) {
                std::vector<Volume>& volumes = state.preset.volumes;
                if (volume >= volumes.size() || !volumes[volume].overrides.contains(id))
                    throw Error("{} was not set: the override is no longer there.", label);
                document::set_value(volumes[volume].overrides[id], param, value);
            });
            editor.selection.instance = id;
        };
    }

    void draw_param(std::size_t index, float width) const {
        const Param& param = effect_->params[index];
        const std::string id = id_ + "." + param.name;
        const Value& blended = editor_.blended(id_)->values[index];
        const bool stored = source_.values.contains(param.name);
        const Value& value = stored ? source_.values.at(param.name) : blended;
        const bool applied = source_.applies(param.name);
        const float side = ImGui::GetFrameHeight();
        const float label_width = std::floor(std::clamp(0.3F * width, px(80), px(150)));

        if (bool ticked = applied; ui::tick(id + "/tick", ticked))
            edit((ticked ? "override " : "release ") + param.label, [&](Override& target) {
                target.values.try_emplace(
                    param.name, stored || std::holds_alternative<CrossFade>(value) ? param.default_value : value);
                document::set_ticked(target, param, ticked);
            });
        ImGui::SameLine();
        ui::label(param.label, {applied ? color::text : color::dim_text}, label_width);
        if (ui::wants_tooltip())
            ui::tooltip(help_text(param, blended));

        ImGui::SameLine(0, px(2));
        ImGui::PushStyleColor(ImGuiCol_Text, applied ? color::text : color::faint_text);
        draw_param_control(editor_, {id, param, width - label_width - side - px(26), applied, blended, setter(param)},
                           value);
        ImGui::PopStyleColor();
        if (stored) {
            ui::align_right(side);
            if (ui::icon_button(id + "/reset", icon::reset, "Back to the default"))
                edit("reset " + param.label, [&](Override& target) { document::reset_value(target, param); });
        }
        if (blended != (applied ? value : param.default_value)) {
            ImGui::Dummy({width, ImGui::GetFontSize()});
            landmarks::mark(id + "/blended");
            ImRect place = ui::item_rect();
            ui::cut_left(place, px(22));
            ui::draw_text(place, fmt::format("Now {}  ·  {}", describe(param, blended), makers(param)),
                          {color::faint_text});
        }
    }

    void draw_unknown() const {
        if (!effect_)
            ui::paragraph("No effect of this name is installed. It is kept, and saved as it is.", color::warning);
        for (const auto& [name, text] : source_.unknown)
            ui::paragraph(fmt::format("{}{}: {}", effect_ ? "Not known, and kept: " : "", name, text.substr(0, 200)),
                          effect_ ? color::warning : color::dim_text);
    }

    Editor& editor_;
    const InstanceId& id_;
    const Override& source_;
    const Effect* effect_;
    std::string title_;
};

} // namespace

void draw_override_card(Editor& editor, const InstanceId& id, const Override& source) {
    ImGui::PushID(id.c_str());
    Card(editor, id, source).draw();
    ImGui::PopID();
    if (editor.selection.instance == id && std::exchange(editor.selection.reveal, false))
        ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
}

} // namespace lacquer::editor
