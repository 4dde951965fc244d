#include "depth.glsl"
#include "sharpen.glsl"

vec4 apply(ivec2 pixel, Params p) {
    return vec4(shade_by_depth(pixel, sharpen(pixel, read(pixel).rgb, p.sharpness, p.halo_floor), p), 1.0);
}
