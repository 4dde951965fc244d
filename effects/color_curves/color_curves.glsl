#include "grading.glsl"

// A display curve runs on past white at its last slope, so that highlights are still there for the tone map.
float follow(sampler2D curve, float level) {
    const float run = 1.0 / 120.0;
    float bent = read_curve(curve, level);
    if (ENCODED != 0 && level > 1.0)
        bent += (level - 1.0) * (bent - read_curve(curve, 1.0 - run)) / run;
    return bent;
}

vec3 bend(vec3 color, Params p) {
    color = vec3(follow(p.master, color.r), follow(p.master, color.g), follow(p.master, color.b));
    if (BY_CHANNEL != 0)
        color = vec3(follow(p.red, color.r), follow(p.green, color.g), follow(p.blue, color.b));
    return ENCODED != 0 ? max(color, 0.0) : clamp(color, 0.0, 1.0);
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
