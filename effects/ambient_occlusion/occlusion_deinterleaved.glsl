// SAMPLES must equal p.samples. It is a constant so that the loop unrolls, and its reads overlap.
#include "deinterleaving.glsl"
#include "spiral.glsl"

float sample_depth(ivec2 pixel) {
    return read(deinterleaved(pixel)).r;
}

// Each run of four thread rows covers the tile with every fourth pixel, so its threads share an angle. The runs divide
// the sixteen angles among them. The manifest's "tile" must be 4 times as wide as its "group", and 16 pixels tall.
void apply(ivec2 origin, Params p) {
    for (int i = int(gl_LocalInvocationID.y) / 4; i < 16; i += GROUP_HEIGHT / 4) {
        ivec2 pixel = origin + 4 * ivec2(gl_LocalInvocationID.x, gl_LocalInvocationID.y % 4u) + ivec2(i & 3, i >> 2);
        emit(pixel, vec4(occlusion_at(pixel, SAMPLES, p)));
    }
}
