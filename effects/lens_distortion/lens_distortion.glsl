#include "lens.glsl"

vec4 apply(ivec2 pixel, Params p) {
    vec2 uv = distorted_uv(uv_of(pixel), vec2(p.intensity, p.scale), vec2(p.x_multiplier, p.y_multiplier), p.center);
    return read_uv(clamp(uv, 0.0, 1.0));
}
