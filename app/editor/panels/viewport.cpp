#include "app/editor/panels/viewport.h"

#include <algorithm>

namespace lacquer::editor {
namespace {

float wipe_x(const Viewing& viewing, const ImRect& place) {
    return std::round(viewing.wipe_at * place.GetWidth());
}

std::string slot_title(const Editor& editor, preview::Slot slot) {
    if (slot == preview::original_slot)
        return "Original";
    if (slot == preview::snapshot_slot)
        return "Snapshot " + snapshot_letter(editor.viewing.shown_snapshot.value_or(0));
    const preview::Rendering* rendering = editor.rendering(slot);
    if (const auto pass = editor.viewing.pass; pass && rendering && *pass < rendering->passes.size())
        return "After " + rendering->passes[*pass].name;
    return editor.state().solo ? "Solo" : "";
}

/// `pivot` is 0 for a tag that starts at `x`, and 1 for one that ends there.
void draw_tag(const std::string& text, float x, float bottom, float pivot) {
    if (text.empty())
        return;
    const float width = ui::text_width(text) + px(16);
    const ImRect place(x - pivot * width, bottom - px(32), x + (1 - pivot) * width, bottom - px(10));
    ui::fill(place, color::grey(0, 170));
    ui::draw_text(place, text, {.align = ui::Align::center});
}

void draw_wipe(const Editor& editor, const ImRect& place) {
    const float x = place.Min.x + wipe_x(editor.viewing, place);
    const ImVec2 middle(x, place.GetCenter().y);
    const ImRect grip(middle - ImVec2(px(4), px(16)), middle + ImVec2(px(4), px(16)));
    ui::fill({x - 1, place.Min.y, x + 1, place.Max.y}, color::grey(255, 200), 0);
    ui::fill(grip, color::bright);
    landmarks::mark("wipe", grip);
    const std::string after = slot_title(editor, editor.viewing.main_slot());
    draw_tag(slot_title(editor, editor.viewing.wiped_slot()), x - px(10), place.Max.y, 1);
    draw_tag(after.empty() ? "Look" : after, x + px(10), place.Max.y, 0);
}

std::shared_ptr<const preview::DisplayPicture> picture_of(const Editor& editor, preview::Slot slot) {
    // A look that has never rendered leaves the original in sight.
    const preview::Rendering* rendering = editor.rendering(slot);
    if (!rendering && !editor.results().fault.empty())
        rendering = editor.rendering(preview::original_slot);
    return rendering ? rendering->picture : nullptr;
}

std::optional<Probe> probe_at(ImVec2 pointer, const preview::Composition& composition, Size size) {
    const auto& picture = pointer.x < composition.wipe_x ? composition.before : composition.after;
    const std::array<float, 4>& box = composition.rectangle;
    const double u = (pointer.x + 0.5 - box[0]) / box[2];
    const double v = (pointer.y + 0.5 - box[1]) / box[3];
    if (!picture || u < 0 || u >= 1 || v < 0 || v >= 1)
        return std::nullopt;
    const Size held = picture->size;
    return Probe{static_cast<int>(u * size.width), static_cast<int>(v * size.height),
                 picture->probe(static_cast<int>(u * held.width), held.height - 1 - static_cast<int>(v * held.height))};
}

} // namespace

void Viewport::take_input(Viewing& viewing, const ImRect& place) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 pointer = io.MousePos - place.Min;
    const bool hovered = ImGui::IsItemHovered();
    const bool on_wipe = hovered && viewing.wiping && std::abs(pointer.x - wipe_x(viewing, place)) <= px(8);
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated())
        dragging_wipe_ = on_wipe;
    if (dragging_wipe_)
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    Framing& framing = viewing.framing;
    if (ImGui::IsItemActive() && dragging_wipe_)
        viewing.wipe_at = std::clamp(pointer.x / place.GetWidth(), 0.005F, 0.995F);
    else if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0))
        framing.pan({io.MouseDelta.x, io.MouseDelta.y});

    // Notches are thirds of a doubling, counted from 1:1, so that the wheel lands on 100% and 200%.
    if (hovered && io.MouseWheel != 0) {
        const double notches = 3 * std::log2(framing.zoom()) + io.MouseWheel;
        const bool is_smooth = io.MouseWheel != std::round(io.MouseWheel);
        framing.zoom_about(std::exp2((is_smooth ? notches : std::round(notches)) / 3), {pointer.x, pointer.y});
    }
    if (hovered && ImGui::IsMouseDoubleClicked(0))
        framing.is_fitted() ? framing.zoom_about(1, {pointer.x, pointer.y}) : framing.fit();
}

std::optional<Probe> Viewport::draw(Editor& editor) {
    ImGui::InvisibleButton("picture", ImMax(ImGui::GetWindowSize(), {1, 1}),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    const ImRect place = ui::item_rect();
    const auto input = editor.session.inputs.shown();
    if (!input) {
        ui::fill(place, color::well, 0);
        ui::draw_text(place,
                      editor.session.tasks.current(Task::Lane::loading) ? "Loading…"
                                                                        : "Drop an image here, or open one with Ctrl+O",
                      {.color = color::faint_text, .align = ui::Align::center});
        return std::nullopt;
    }

    Viewing& viewing = editor.viewing;
    const Size viewport{static_cast<int>(place.GetWidth()), static_cast<int>(place.GetHeight())};
    viewing.framing.set_sizes(input->size(), viewport);
    take_input(viewing, place);
    const preview::Composition composition{.viewport = viewport,
                                           .rectangle = viewing.framing.rectangle(),
                                           .before =
                                               viewing.wiping ? picture_of(editor, viewing.wiped_slot()) : nullptr,
                                           .after = picture_of(editor, viewing.main_slot()),
                                           .wipe_x = viewing.wiping ? wipe_x(viewing, place) : 0,
                                           .full_width = input->size().width,
                                           .checker_side = px(8)};
    ui::draw_texture(compositor_.draw(composition), place);
    const std::array<float, 4>& box = composition.rectangle;
    const ImVec2 corner = place.Min + ImVec2(box[0], box[1]);
    landmarks::mark("picture", {corner, corner + ImVec2(box[2], box[3])});

    if (viewing.wiping)
        draw_wipe(editor, place);
    else
        draw_tag(slot_title(editor, viewing.main_slot()), place.Min.x + px(10), place.Max.y, 0);
    return ImGui::IsItemHovered() ? probe_at(ImGui::GetMousePos() - place.Min, composition, input->size())
                                  : std::nullopt;
}

} // namespace lacquer::editor
