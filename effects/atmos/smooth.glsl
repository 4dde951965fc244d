#include "bilateral.glsl"

vec4 apply(ivec2 pixel, Params p) {
    ivec2 axis = p.vertical != 0.0 ? ivec2(0, 1) : ivec2(1, 0);
    vec4 center = read(pixel);
    vec4 sum = vec4(center.rgb, 1.0);
    for (int i = 1; i <= p.radius; ++i)
        add_nearer(sum, center.rgb, read(pixel + i * axis).rgb, read(pixel - i * axis).rgb, p.tolerance);
    return vec4(sum.rgb / sum.a, center.a);
}
