#pragma once

#include "app/editor/editor.h"

namespace lacquer::editor {

/// The parameters of an override, or of its mask.
struct ParamRows {
    const InstanceId& id;
    /// For the names of undo steps.
    std::string title;
    const Override& source;
    const Effect& effect;
    /// The effect's, under the names that the override holds them by.
    const std::vector<Param>& params;
    const Values& blended;
    float width;
};

void draw_param_rows(Editor& editor, const ParamRows& rows);

} // namespace lacquer::editor
