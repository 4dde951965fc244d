#include "sharpen_strip.glsl"

vec3 next_in_column(ivec2 pixel, bool is_first, Params p) {
    return read(pixel).rgb;
}

vec3 finish_pixel(ivec2 pixel, vec3 center, vec3 detail, Params p) {
    return max(center + p.intensity * detail, p.halo_floor * center);
}
