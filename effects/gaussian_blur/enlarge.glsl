// A wide blur is made in a small picture. The halvings and the spline blur too, so the manifest takes their variance
// from the Gaussian's. A narrow blur stays at full size, and ends here with its second axis.
#include "gaussian.glsl"
#include "pyramid.glsl"

DECLARE_SPLINE(read_smooth, read)

vec4 apply(ivec2 pixel, Params p) {
    return p.cell == 1.0 ? gaussian_along(pixel, ivec2(0, 1), p.sigma) : read_smooth((vec2(pixel) + 0.5) / p.cell);
}
