#include "glow.glsl"

vec4 apply(ivec2 pixel, Params p) {
    vec4 own = p.is_top != 0.0 ? read_bright(pixel) : read_down(pixel);
    return mix(own, p.fine != 0.0 ? read_bicubic(uv_of(pixel)) : read_uv(uv_of(pixel)), p.spread);
}
