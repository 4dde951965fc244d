#include "grading.glsl"

vec3 bend(vec3 color, Params p) {
    return clamp(vec3(read_curve(p.red, read_curve(p.master, color.r)),
                      read_curve(p.green, read_curve(p.master, color.g)),
                      read_curve(p.blue, read_curve(p.master, color.b))), 0.0, 1.0);
}

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    if (p.encoded != 0.0)
        return srgb_to_linear(bend(linear_to_srgb(color), p));
    if (p.compressed == 0.0)
        return bend(color, p);
    color = max(to_grading(color, p.aces), 0.0);
    color = bend(color / (1.0 + max_channel(color)), p);
    return from_grading(color / max(1.0 - max_channel(color), 1.0 / 65504.0), p.aces);
}
