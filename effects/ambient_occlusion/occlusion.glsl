#include "spiral.glsl"

float sample_depth(ivec2 pixel) {
    return read_depth(pixel);
}

vec4 apply(ivec2 pixel, Params p) {
    return vec4(occlusion_at(pixel, p.samples, p));
}
