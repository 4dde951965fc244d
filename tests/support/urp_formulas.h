#pragma once

#include "core/image/image.h"

#include <glm/glm.hpp>

#include <functional>

/// URP's post-processing, step by step as it defines it, in double precision. It shares no code with the shaders.
namespace lacquer::test::urp {

using Color = glm::dvec3;
using Curve = std::function<double(double)>;

enum class ToneMap { none, neutral, aces };

struct Grade {
    double temperature = 0;
    double tint = 0;
    double exposure = 0;
    double contrast = 0;
    Color filter{1};
    Color split_shadows{0.5};
    Color split_highlights{0.5};
    double balance = 0;
    /// Column i is output i's shares.
    glm::dmat3 mixer{1};
    glm::dvec4 shadows{1, 1, 1, 0};
    glm::dvec4 midtones{1, 1, 1, 0};
    glm::dvec4 highlights{1, 1, 1, 0};
    glm::dvec4 lift{1, 1, 1, 0};
    glm::dvec4 gamma{1, 1, 1, 0};
    glm::dvec4 gain{1, 1, 1, 0};
    double hue_shift = 0;
    double saturation = 0;
    Curve hue_vs_hue = [](double) { return 0.5; };
    Curve hue_vs_sat = hue_vs_hue;
    Curve sat_vs_sat = hue_vs_hue;
    Curve lum_vs_sat = hue_vs_hue;
    Curve master = std::identity();
    Curve blue = std::identity();
    ToneMap tone_map = ToneMap::none;
};

/// In HDR grading mode, with no LUT between.
Color grade(Color color, const Grade& p);

Color color_at(const Image& image, int x, int y);
/// Bilinear, and clamped at the edge.
Color sample(const Image& image, glm::dvec2 uv);
Image shaded(Size size, const std::function<Color(glm::dvec2 uv)>& shade);

glm::dvec2 distort(glm::dvec2 uv, double intensity, glm::dvec2 multiplier, glm::dvec2 center, double scale);
glm::dvec2 panini(glm::dvec2 uv, glm::dvec2 extent, double distance, double crop);

/// The Gaussian pyramid's top level, at half size.
Image bloom_pyramid(const Image& input, double threshold, double scatter, int max_iterations);

} // namespace lacquer::test::urp
