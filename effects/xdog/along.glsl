#include "flow/flow.glsl"

float smoothed_along_flow(vec2 start, float sigma) {
    const int steps = 6;
    vec2 sum = vec2(read_uv(start).r, 1.0);
    for (float way = -1.0; way <= 1.0; way += 2.0) {
        vec2 uv = start;
        vec2 heading = way * flow_at(start).along;
        for (int i = 1; i <= steps; ++i) {
            uv += heading * sigma / 3.0 / vec2(frame.size);
            sum += exp(-float(i * i) / 18.0) * vec2(read_uv(uv).r, 1.0);
            // The flow has no sign, and its pull weakens as it turns across the stroke.
            vec2 along = flow_at(uv).along;
            heading = normalize(along * dot(along, heading) + 0.1 * heading);
        }
    }
    return sum.x / sum.y;
}

vec4 apply(ivec2 pixel, Params p) {
    float level = smoothed_along_flow(uv_of(pixel), p.stroke);
    float ink = tanh(clamp((p.threshold - level) / p.softness, 0.0, 10.0));
    return vec4(mix(mix(linear_to_srgb(p.paper), read_input(pixel).rgb, p.keep_color), linear_to_srgb(p.ink), ink), 1.0);
}
