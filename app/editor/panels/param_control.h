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

/// The control that fits the parameter's type.
void draw_param_control(Editor& editor, const ParamControl& control, const Value& value);

std::string describe(const Param& param, const Value& value);

} // namespace lacquer::editor
