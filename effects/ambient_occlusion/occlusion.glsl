#include "surface.glsl"

// Each pixel of a 4 by 4 block turns the same spiral by its own angle, and shade.glsl averages the block.
vec4 apply(ivec2 pixel, Params p) {
    vec3 position = view_position(pixel);
    float fade = 1.0 - smoothstep(0.7 * p.far, p.far, -position.z);
    if (fade == 0.0)
        return vec4(0.0);
    vec3 normal = surface_normal(pixel, position);
    float reach = min(p.radius / max(pixel_metres_at(-position.z), 1e-9), 0.25 * float(frame.size.y));
    int turn = (pixel.x & 3) + 4 * (pixel.y & 3);
    float start = (float(turn * 7 & 15) + 0.5) / 16.0;

    float sum = 0.0;
    for (int i = 0; i < p.samples; ++i) {
        float angle = 2.39996323 * float(i) + 6.2831853 * float(turn) / 16.0;
        float away = 1.0 + reach * (float(i) + start) / float(p.samples);
        ivec2 other = pixel + ivec2(round(away * vec2(cos(angle), sin(angle))));
        if (other != clamp(other, ivec2(0), frame.size - 1))
            continue;
        vec3 toward = view_position(other) - position;
        float gap = max(length(toward), 1e-6);
        float rise = max(dot(normal, toward) / gap - p.bias, 0.0) / (1.0 - p.bias);
        sum += rise * (1.0 - smoothstep(p.radius, 2.0 * p.radius, gap));
    }
    return vec4(fade * sum / float(p.samples));
}
