#include "app/editor/dialogs/dialogs.h"
#include "app/editor/shell/widgets.h"
#include "core/base/limits.h"

#include <algorithm>

namespace lacquer::editor {
namespace {

int scaled_side(int side, double by) {
    return static_cast<int>(std::clamp<double>(std::round(side * by), 1, limits::image_side));
}

} // namespace

bool ExportDialog::draw(Editor& editor) {
    const auto scale_to = [&](double by) { size_ = {scaled_side(own_.width, by), scaled_side(own_.height, by)}; };
    const auto side_field = [&](const std::string& title, int Size::*side) {
        double length = size_.*side;
        if (!ui::number_field("export/" + title, length, {1, limits::image_side, true, "px"},
                              ui::field_label(title, "")))
            return;
        if (keeps_shape_)
            scale_to(length / own_.*side);
        size_.*side = static_cast<int>(length);
    };
    ui::label("Export the picture", {.strong = true});
    side_field("Width", &Size::width);
    side_field("Height", &Size::height);
    ui::field_label("Keep shape", "");
    ui::tick("export/Keep shape", keeps_shape_);

    const std::array<int, 4> heights{own_.height, 720, 1080, 2160};
    std::size_t chosen = std::ranges::find(heights, size_.height) - heights.begin();
    if (ui::segments("export/Size", {"Own", "720p", "1080p", "2160p"}, chosen, ui::field_label("", "")))
        scale_to(static_cast<double>(heights.at(chosen)) / own_.height);
    if (!editor.preset().reference_height && size_.height != own_.height)
        ui::paragraph("This look has no reference height, so its sizes in pixels will not scale with the picture.",
                      color::warning);

    const std::optional<std::size_t> pressed = dialog_buttons({"Export…", "Cancel"});
    if (pressed == 0U)
        editor.session.ask_to_export(editor.view(), size_);
    return !pressed;
}

} // namespace lacquer::editor
