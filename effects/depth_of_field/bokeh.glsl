#include "layers.glsl"

// The results need more than a target's four channels, so this shader runs twice: with COVER for the weights, and
// without it for the colour.
vec4 apply(ivec2 pixel, Params p) {
    vec2 own = read_circle(pixel).xy;
    Layers layers = no_layers;
    for (int ring = 0; ring <= int(p.ring_count); ++ring) {
        for (int point = 0; point < max(7 * ring, 1); ++point) {
            vec3 tap = aperture_tap(ring, point, p);
            vec2 uv = uv_of(pixel) + tap.xy;
            add_tap(layers, confusion_of(own), uv, tap.z, read_small_uv(uv), read_circle_uv(uv).xyz, p);
        }
    }
#if COVER
    return vec4(covered_weights(own, near_cover(layers, p)), 0.0, 0.0);
#else
    return blurred_color(layers, own, p);
#endif
}
