#include "deinterleaving.glsl"

void apply(ivec2 origin, Params p) {
    ivec2 pixel = pixel_of_thread(origin);
    if (all(lessThan(pixel, target_size)))
        emit(deinterleaved(pixel), vec4(read_depth(pixel)));
}
