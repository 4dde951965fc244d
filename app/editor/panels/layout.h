#pragma once

#include "app/editor/dialogs/dialogs.h"
#include "app/editor/panels/viewport.h"

namespace lacquer::editor {

/// The window's panes and the splitters between them. It must not outlive the GL context.
class Layout {
public:
    void draw(Editor& editor);

private:
    Viewport viewport_;
    Dialogs dialogs_;
};

} // namespace lacquer::editor
