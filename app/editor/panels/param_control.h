#pragma once

#include "app/editor/editor.h"

namespace lacquer::editor {

struct ParamControl {
    std::string id;
    const Param& param;
    float width;
    /// The volume overrides it.
    bool applied;
    /// What the volumes make of it together.
    const Value& blended;
    /// Called at once, or later if a file must be chosen first.
    std::function<void(const Value&)> set;
};

/// The control that fits the parameter's type, on one line. Not for a curve or a gradient.
void draw_param_control(Editor& editor, ParamControl control, const Value& value);

/// A curve or a gradient: a small picture on one line, which is true when clicked, and the editor that goes under it.
bool draw_keyed_preview(const ParamControl& control, const CrossFade& value, bool is_open);
void draw_keyed_editor(const ParamControl& control, const CrossFade& value);

std::string describe(const Param& param, const Value& value);

} // namespace lacquer::editor
