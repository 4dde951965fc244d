#include "lens.glsl"

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    vec2 uv = uv_of(pixel);
    if (BENT != 0 && p.lens.x != 0.0)
        uv = distorted_uv(uv, p.lens, p.lens_axes, p.lens_center);
    vec2 offset = 3.0 * p.intensity * (uv - p.center);
    if (p.rounded)
        offset.x *= float(frame.size.x) / float(frame.size.y);
    return color * mix(p.color, vec3(1.0), pow(max(1.0 - dot(offset, offset), 0.0), 5.0 * p.smoothness));
}
