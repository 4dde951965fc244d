#include "reproject.glsl"

vec4 read_now(ivec2 pixel) {
    return vec4(read_input(pixel).rgb, read_depth(pixel));
}

vec4 apply(ivec2 pixel, Params p) {
    return steadied(pixel, p);
}
