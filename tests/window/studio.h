#pragma once

#include "tests/window/desktop.h"

namespace lacquer::test {

/// A Desktop with a small picture, "work/in.png".
struct Studio : Desktop {
    static constexpr Size size{200, 120};

    explicit Studio(Size screen = {1280, 720});

    /// What `lacquer render` makes of the picture.
    [[nodiscard]] Image rendered(const Names& flags) const;
    /// Opens the picture at 1:1 with this preset, as "work/look.json".
    void start_with(std::string_view preset_json);
    /// Presses Ctrl+S, and reads the file.
    Preset saved();

    Image original = test_picture(size);
    std::string input;
    std::string look_file = *this / "work/look.json";
};

/// A preset's text with one volume, named Base, that has these overrides.
std::string with_overrides(std::string_view overrides);

} // namespace lacquer::test
