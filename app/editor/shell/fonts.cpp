#include "app/editor/shell/fonts.h"

#include "app/editor/shell/desktop.h"

#include <array>
#include <cmath>
#include <set>
#include <string>
#include <vector>

namespace lacquer::editor::fonts {
namespace {

/// The characters that are always loaded: Latin, dashes, quotes and the ellipsis.
constexpr std::array<ImWchar, 5> base_ranges{0x20, 0x17f, 0x2010, 0x2026, 0};
constexpr std::array<ImWchar, 3> icon_ranges{0xf000, 0xf2ff, 0};

struct Atlas {
    float scale = 0;
    std::set<ImWchar> extra_characters;
    /// The extra characters as glyph ranges. They are stored here because ImGui keeps a pointer to them.
    std::vector<ImWchar> extra_ranges;
    bool stale = false;
    ImFont* strong = nullptr;
} atlas;

using desktop::Typeface;

/// Adds a typeface's characters to the latest font, or else starts a font with them and returns it.
ImFont* add_face(Typeface typeface, float height, const ImWchar* ranges, bool merged) {
    ImFont* font = nullptr;
    for (const desktop::FontFile& file : desktop::find_fonts(typeface)) {
        ImFontConfig config;
        config.FontNo = file.index;
        config.MergeMode = merged || font;
        font = ImGui::GetIO().Fonts->AddFontFromFileTTF(file.path.c_str(), std::round(height * atlas.scale), &config,
                                                        ranges);
    }
    return font || merged ? font : ImGui::GetIO().Fonts->AddFontDefault();
}

ImFont* add_font(Typeface latin, Typeface cjk) {
    // Sizes are line heights, and CJK fonts need a taller line for the same letter size.
    ImFont* font = add_face(latin, 16, base_ranges.data(), false);
    if (!atlas.extra_characters.empty()) {
        add_face(latin, 16, atlas.extra_ranges.data(), true);
        add_face(cjk, 20, atlas.extra_ranges.data(), true);
    }
    return font;
}

} // namespace

void require_glyphs(std::string_view text) {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at < end;) {
        unsigned character = 0;
        at += std::max(ImTextCharFromUtf8(&character, at, end), 1);
        const auto is_in = [&](const ImWchar* range) { return character >= range[0] && character <= range[1]; };
        if (character > base_ranges[1] && !is_in(&base_ranges[2]) && !is_in(icon_ranges.data()))
            atlas.stale |= atlas.extra_characters.insert(static_cast<ImWchar>(character)).second;
    }
}

bool are_stale() {
    return atlas.stale;
}

void update(float scale) {
    if (scale == atlas.scale && !atlas.stale)
        return;
    atlas.scale = scale;
    atlas.stale = false;
    atlas.extra_ranges.clear();
    for (const ImWchar character : atlas.extra_characters)
        atlas.extra_ranges.insert(atlas.extra_ranges.end(), 2, character);
    atlas.extra_ranges.push_back(0);

    imgui::clear_fonts();
    add_font(Typeface::text, Typeface::cjk);
    add_face(Typeface::icons, 13, icon_ranges.data(), true);
    atlas.strong = add_font(Typeface::strong, Typeface::cjk_strong);
    imgui::upload_fonts();
}

void forget() {
    atlas = {};
}

ImFont* strong() {
    return atlas.strong;
}

} // namespace lacquer::editor::fonts
