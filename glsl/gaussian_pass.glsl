#include "gaussian.glsl"

// Its manifest gives the values `axis` and `sigma`.
vec4 apply(ivec2 pixel, Params p) {
    return gaussian_along(pixel, ivec2(p.axis), p.sigma);
}
