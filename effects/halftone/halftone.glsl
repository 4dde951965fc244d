#include "stripes.glsl"

// How much of the pixel a screen covers, at a given share of ink.
float screen_at(ivec2 pixel, float turn, float share, Params p) {
    float angle = radians(p.angle + turn);
    vec2 place = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * (vec2(pixel) + 0.5) / p.size;
    if (p.lined != 0.0)
        return stripes(place.y, share, 1.2 / p.size);
    // Round dots grow into a checker and then into round holes. The cubic makes their area equal to the share.
    vec2 phase = 6.2831853 * fract(place);
    float height = 0.5 - 0.25 * (cos(phase.x) + cos(phase.y));
    float level = share + 0.57 * share * (1.0 - share) * (1.0 - 2.0 * share);
    float slope = max(1.9 * length(sin(phase)) / p.size, 1e-3);
    slope = min(slope, 2.0 * min(level, 1.0 - level) + 1e-6);
    float covered = share > 0.0 ? clamp((level - height) / slope + 0.5, 0.0, 1.0) : 0.0;
    return mix(share, covered, smoothstep(1.5, 3.0, p.size));
}

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    color = clamp(color, 0.0, 1.0);
    vec3 printed = linear_to_srgb(p.paper);
    float black = p.one_ink != 0.0 ? 1.0 - luminance(color) : p.black * (1.0 - max_channel(color));
    if (p.one_ink == 0.0) {
        vec3 shares = clamp(1.0 - color / max(1.0 - black, 1e-4), 0.0, 1.0);
        printed *= 1.0 - vec3(screen_at(pixel, -30.0, shares.r, p), screen_at(pixel, 30.0, shares.g, p),
                              screen_at(pixel, -45.0, shares.b, p));
    }
    return mix(printed, linear_to_srgb(p.ink), screen_at(pixel, 0.0, black, p));
}
