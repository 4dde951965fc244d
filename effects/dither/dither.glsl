#include "noise.glsl"

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    float codes = exp2(float(p.bits)) - 1.0;
    float even = 2.0 * fract(even_noise(pixel) + (p.animate ? white_noise(ivec2(0), frame.seed) : 0.0)) - 1.0;
    // Triangular noise is equally strong at every level. Near black and white it would be clipped, and shift the mean.
    float triangular = sign(even) * (1.0 - sqrt(1.0 - abs(even)));
    vec3 room = clamp(2.0 * codes * min(color, 1.0 - color) - 1.0, 0.0, 1.0);
    return color + p.intensity * mix(vec3(0.49 * even), vec3(triangular), room) / codes;
}
