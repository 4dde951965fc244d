#include "light.glsl"
#include "shrink.glsl"

vec4 apply(ivec2 pixel, Params p) {
    vec3 light = light_of(p);
    vec3 color = clamp(read_footprint(pixel).rgb, 0.0, 8.0);
    float level = max_channel(color);
    float away = length((uv_of(pixel) - light.xy) * vec2(frame.size)) / float(frame.size.y) / p.radius;
    bool is_far = !frame.has_depth || p.near == 0.0 || read_depth(ivec2(uv_of(pixel) * vec2(frame.size))) >= p.near;
    return vec4(color * max(level - p.cutoff, 0.0) / max(level, 1e-4) * exp(-2.0 * away * away) * light.z *
                float(is_far), 1.0);
}
