#include "lens.glsl"

vec4 apply(ivec2 pixel, Params p) {
    return read_uv(clamp(panini_uv(uv_of(pixel), p.distance, p.crop_to_fit, p.field_of_view), 0.0, 1.0));
}
