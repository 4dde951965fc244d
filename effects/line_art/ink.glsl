#include "brightness.glsl"

// Ink goes where a pixel is darker than the brightest one near it: on the dark side of every edge.
vec4 ink(ivec2 pixel, float own, float brightest, Params p) {
    float above = max(own, brightest) + p.shadow_floor;
    float ratio = above != 0.0 ? (own + p.shadow_floor) / above : 1.0;
    float amount = max(1.0 - ratio - p.threshold, 0.0) / (1.0 - p.threshold);
    float gradient = abs(dot(uv_of(pixel) - 0.5, vec2(p.cos_angle, p.sin_angle)));
    return vec4(mix(p.paper, mix(p.color_a, p.color_b, gradient), amount), 1.0);
}
