#pragma once

#include "app/editor/actions.h"
#include "app/editor/shell/widgets.h"

/// Each draws into the current ImGui window, and has a file of its own.
namespace lacquer::editor {

void draw_menu_bar(Editor& editor);
void draw_volumes(Editor& editor);
void draw_chain(Editor& editor);
void draw_history(Editor& editor);
void draw_inspector(Editor& editor);
void draw_volume_settings(Editor& editor, const Volume& volume);
void draw_look_settings(Editor& editor);
void draw_camera_field(Editor& editor);
void draw_scene_settings(Editor& editor);
void draw_override_card(Editor& editor, const InstanceId& id, const Override& source);
void draw_add_override(Editor& editor);
void draw_input_tabs(Editor& editor);
void draw_scene_bar(Editor& editor);
void draw_view_bar(Editor& editor);
void draw_looks(Editor& editor);
void draw_scopes(const Editor& editor);
void draw_frame_debugger(Editor& editor);

/// A pixel of the shown picture, from its top left.
struct Probe {
    int x = 0;
    int y = 0;
    Rgba color{};
};

void draw_status_line(Editor& editor, const std::optional<Probe>& probe);
/// Over the top of `place`.
void draw_notices(Editor& editor, const ImRect& place);

/// An action as a menu's line, and as a button whose tooltip names its key.
void action_item(std::string_view title, Editor& editor);
void action_button(std::string_view title, const char* text, Editor& editor, bool selected = false);

} // namespace lacquer::editor
