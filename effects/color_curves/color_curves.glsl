#include "grading.glsl"

vec3 bend(vec3 color, Params p) {
    color = vec3(read_curve(p.master, color.r), read_curve(p.master, color.g), read_curve(p.master, color.b));
    if (BY_CHANNEL != 0)
        color = vec3(read_curve(p.red, color.r), read_curve(p.green, color.g), read_curve(p.blue, color.b));
    return clamp(color, 0.0, 1.0);
}

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    if (ENCODED != 0)
        return srgb_to_linear(bend(linear_to_srgb(color), p));
    if (COMPRESSED == 0)
        return bend(color, p);
    color = max(to_grading(color, ACES), 0.0);
    color = bend(color / (1.0 + max_channel(color)), p);
    return from_grading(color / max(1.0 - max_channel(color), 1.0 / 65504.0), ACES);
}
