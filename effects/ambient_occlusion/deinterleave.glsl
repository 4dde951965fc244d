#include "deinterleaving.glsl"

// Deinterleaves the depth. A thread takes 4 by 4 pixels, so the manifest's "tile" must be 4 times its "group".
void apply(ivec2 origin, Params p) {
    ivec2 first = origin + 4 * ivec2(gl_LocalInvocationID.xy);
    if (any(greaterThanEqual(first, target_size)))
        return;
    float depths[16];
    for (int i = 0; i < 16; ++i)
        depths[i] = read_depth(first + ivec2(i & 3, i >> 2));
    for (int i = 0; i < 16; ++i)
        emit(deinterleaved(first + ivec2(i & 3, i >> 2)), vec4(depths[i]));
}
