#include "edges.glsl"

vec4 apply(ivec2 pixel, Params p) {
    float edge = edge_at(pixel, max(int(round(p.outline_width)), 1), 20.0 * p.outline_threshold, p.outline_threshold);
    return vec4(read_depth(pixel) < sky_depth ? edge : 0.0);
}
