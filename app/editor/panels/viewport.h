#pragma once

#include "app/editor/panels/panels.h"
#include "app/preview/compositor.h"

namespace lacquer::editor {

/// The picture, with pan, zoom and the wipe.
class Viewport {
public:
    /// Fills the current window. Returns the pixel under the pointer.
    std::optional<Probe> draw(Editor& editor);

private:
    preview::Compositor compositor_;
    bool dragging_wipe_ = false;

    void take_input(Viewing& viewing, const ImRect& place);
};

} // namespace lacquer::editor
