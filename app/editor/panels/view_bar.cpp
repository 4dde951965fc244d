#include "app/editor/panels/panels.h"

namespace lacquer::editor {
namespace {

void draw_transport(Editor& editor, float width) {
    Viewing& viewing = editor.viewing;
    action_button("Rewind", icon::rewind, editor);
    ImGui::SameLine(0, 0);
    action_button("Play", viewing.playing ? icon::pause : icon::play, editor);
    ImGui::SameLine(0, px(2));
    const float track = std::min(width - 2 * ImGui::GetFrameHeight() - px(76), px(360));
    if (track > px(24)) {
        if (ui::slider("time", viewing.time, {0, viewing.loop_s}, track))
            viewing.playing = false;
        ImGui::SameLine(0, px(2));
    }
    if (double time = std::round(viewing.time * 100) / 100;
        ui::number_field("time/field", time, {0, 1e9, false, "s"}, px(56)))
        viewing.time = time;
}

void draw_comparing(Editor& editor) {
    Viewing& viewing = editor.viewing;
    ui::button("original", "Original", viewing.holding_original ? ui::Emphasis::selected : ui::Emphasis::flat);
    viewing.holding_original |= ImGui::IsItemActive();
    ui::tooltip("Hold to see the original (or hold O)");
    ImGui::SameLine(0, 0);
    action_button("Wipe", icon::wipe, editor, viewing.wiping);
    for (std::size_t i = 0; i < viewing.snapshots.size(); ++i) {
        const std::string letter = snapshot_letter(i);
        const ui::Emphasis emphasis = viewing.shown_snapshot == i ? ui::Emphasis::selected
                                      : viewing.snapshots[i]      ? ui::Emphasis::normal
                                                                  : ui::Emphasis::flat;
        ImGui::SameLine(0, px(2));
        if (ui::button("snapshot/" + letter, letter, emphasis, ImGui::GetFrameHeight()))
            ImGui::GetIO().KeyShift ? editor.take_snapshot(i) : editor.toggle_snapshot(i);
        ui::tooltip(viewing.snapshots[i] ? fmt::format("Show snapshot {0} ({0}). With Shift, take it anew.", letter)
                                         : fmt::format("Keep the look as it is now as snapshot {0} ({0})", letter));
    }
}

void draw_zoom(Editor& editor) {
    Framing& framing = editor.viewing.framing;
    action_button("Fit", "Fit", editor, framing.is_fitted());
    ImGui::SameLine(0, 0);
    action_button("Actual Pixels", "1:1", editor, !framing.is_fitted() && framing.zoom() == 1);
    ImGui::SameLine(0, px(4));
    if (double percent = std::round(100 * framing.zoom());
        ui::number_field("zoom", percent, {1, 1e5, true, "%"}, px(56)))
        framing.zoom_to(percent / 100);
}

} // namespace

void draw_view_bar(Editor& editor) {
    const float tools = px(288);
    if (const float rest = ImGui::GetContentRegionAvail().x - tools; rest > px(110)) {
        draw_transport(editor, rest);
        ui::align_right(tools);
    }
    draw_comparing(editor);
    ImGui::SameLine(0, px(14));
    draw_zoom(editor);
}

} // namespace lacquer::editor
