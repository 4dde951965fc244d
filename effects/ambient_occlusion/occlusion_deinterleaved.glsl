// SAMPLES must equal p.samples. It is a constant so that the loop unrolls, and its reads overlap.
#include "deinterleaving.glsl"
#include "spiral.glsl"

float sample_depth(ivec2 pixel) {
    return read(deinterleaved(pixel)).r;
}

// A thread takes a block of 4 by 4 pixels, so all threads are at the same angle at any time.
void apply(ivec2 origin, Params p) {
    for (int i = int(gl_LocalInvocationID.y) / 4; i < 16; i += GROUP_HEIGHT / 4) {
        ivec2 pixel = origin + 4 * ivec2(gl_LocalInvocationID.x, gl_LocalInvocationID.y % 4u) + ivec2(i & 3, i >> 2);
        emit(pixel, vec4(occlusion_at(pixel, SAMPLES, p)));
    }
}
