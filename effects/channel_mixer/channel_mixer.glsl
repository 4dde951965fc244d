#include "grading.glsl"

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    return from_grading(to_grading(color, ACES) * mat3(p.red, p.green, p.blue), ACES);
}
