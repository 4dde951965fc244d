#include "darken.glsl"

vec4 surface_at(ivec2 pixel) {
    return vec4(view_position(pixel), read(pixel).r);
}

vec4 apply(ivec2 pixel, Params p) {
    return darken(pixel, p);
}
