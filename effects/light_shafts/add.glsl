#include "glow.glsl"

vec4 apply(ivec2 pixel, Params p) {
    return add_glow(read_input(pixel), p.intensity * p.color * read_uv(uv_of(pixel)).rgb);
}
