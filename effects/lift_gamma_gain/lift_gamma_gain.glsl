#include "grading.glsl"

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    color = to_grading(color, ACES) * p.slope + p.offset;
    return from_grading(sign(color) * min(pow(abs(color), p.power), 1e30), ACES);
}
