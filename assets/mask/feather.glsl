#include "gaussian.glsl"

vec4 apply(ivec2 pixel, Params p) {
    return gaussian_along(pixel, ivec2(p.axis), 0.5 * p.feather);
}
