#pragma once

#include "app/editor/shell/widgets.h"
#include "core/effect/curve.h"

/// The controls of grading. Each returns true when it has changed its value.
namespace lacquer::editor::ui {

/// Unity's trackball: a hue and a saturation at full brightness in the first three, and a level in the fourth.
bool color_wheel(const std::string& id, Numbers& value, float width, bool lit);

/// How a curve is shown. Its parameter's name suggests the line's colour, and whether time is a hue.
struct CurveLook {
    CurveForm form;
    ImU32 color = color::bright;
    bool of_hue = false;

    static CurveLook of(const Param& param);
};

void draw_curve(const ImRect& place, const CrossFade& curve, const CurveForm& form, ImU32 color, float thickness);
/// `blended` is drawn faintly behind it.
bool curve_editor(const std::string& id, Curve& keys, const CurveLook& look, const CrossFade& blended, float width);

void draw_gradient(const ImRect& place, const std::function<Numbers(double)>& color_at);
bool gradient_editor(const std::string& id, Curve& stops, float width);

inline ImU32 packed(double red, double green, double blue) {
    return ImGui::ColorConvertFloat4ToU32(ImVec4(red, green, blue, 1));
}

/// At full brightness.
inline Numbers from_hue(double hue, double saturation) {
    ImVec4 rgb;
    ImGui::ColorConvertHSVtoRGB(static_cast<float>(hue - std::floor(hue)), static_cast<float>(saturation), 1, rgb.x,
                                rgb.y, rgb.z);
    return {rgb.x, rgb.y, rgb.z};
}

} // namespace lacquer::editor::ui
