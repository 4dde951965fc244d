#include "glow.glsl"

vec4 apply(ivec2 pixel, Params p) {
    vec3 tint = luminance(p.bloom_tint) > 0.0 ? p.bloom_tint / luminance(p.bloom_tint) : vec3(1.0);
    return add_glow(read_input(pixel), p.strength * tint * read_bicubic(uv_of(pixel)).rgb);
}
