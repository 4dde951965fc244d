// The bokeh of an opaque frame, which needs only one pass because its alpha is free to hold the near layer's cover.
// The taps are the same for all pixels, so a work group computes them once. RINGS must equal p.ring_count.
#include "layers.glsl"
#include "tile.glsl"

shared vec3 taps[1 + 7 * RINGS * (RINGS + 1) / 2];

void apply(ivec2 origin, Params p) {
    FOR_EACH_CELL(i, taps.length(), 1) {
        int ring = 0;
        while (i >= tap_count(ring))
            ++ring;
        taps[i] = aperture_tap(ring, i - tap_count(ring - 1), p);
    }
    barrier();
    ivec2 pixel = origin + ivec2(gl_LocalInvocationID.xy);
    vec2 own = read_circle(pixel).xy;
    Layers layers = no_layers;
    for (int i = 0; i < taps.length(); ++i)
        add_tap(layers, uv_of(pixel), confusion_of(own), taps[i], p);
    emit(pixel, vec4(blurred_color(layers, own, p).rgb, near_cover(layers, p)));
}
