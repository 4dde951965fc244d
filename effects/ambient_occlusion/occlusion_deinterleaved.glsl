#include "deinterleaving.glsl"
#include "spiral.glsl"

float sample_depth(ivec2 pixel) {
    return read(deinterleaved(pixel)).r;
}

void apply(ivec2 origin, Params p) {
    ivec2 pixel = pixel_of_thread(origin);
    emit(pixel, vec4(occlusion_at(pixel, p)));
}
