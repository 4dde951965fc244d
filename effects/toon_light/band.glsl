#include "view_space.glsl"

// Returns a staircase of `steps` steps from 0 to 1, whose risers are at least `width` wide.
float staircase(float x, float steps, float width, Params p) {
    float position = clamp(x, 0.0, 1.0) * steps;
    float edge = clamp(0.5 * (p.softness + width * steps), 1e-3, 0.5);
    return (floor(position) + smoothstep(0.5 - edge, 0.5 + edge, fract(position))) / steps;
}

// The smooth light is divided out and the banded light is multiplied in, so the surface's own colours stay.
vec3 scene_gain(ivec2 pixel, Params p) {
    vec3 normal = read_normal(pixel);
    vec3 toward_sun = frame.toward_sun != vec3(0.0) ? frame.toward_sun : vec3(-0.48, 0.64, 0.6);
    float facing = dot(normal, toward_sun);
    // A large difference is a crease or a silhouette, and says nothing of how fast the light changes on this surface.
    vec2 change = abs(vec2(dot(read_normal(pixel + ivec2(1, 0)), toward_sun), dot(read_normal(pixel + ivec2(0, 1)), toward_sun)) - facing);
    change *= step(change, vec2(0.15));
    // The curve puts the first border close to the terminator, where a painter would.
    float lit = staircase(pow(max(facing, 0.0), 0.4), float(p.bands - 1), 2.0 * length(change), p);
    vec3 gain = mix(p.shadow_tint, vec3(1.0), lit) * mix(p.ambient, 1.0, 0.8 * lit) / mix(p.ambient, 1.0, max(facing, 0.0));

    float depth = read_depth(pixel);
    vec2 sunward = toward_sun.xy / max(length(toward_sun.xy), 0.2);
    float rim = 0.0;
    for (int i = 0; i < 3; ++i) {
        float reach = p.rim_width + float(i - 1);
        float gap = (read_depth(pixel + ivec2(round(sunward * reach))) - depth) / (max(reach, 1.0) * pixel_metres_at(depth));
        rim += smoothstep(20.0, 40.0, gap * max(abs(normal.z), 0.2)) / 3.0;
    }
    // Ground is seen edge-on near its horizon, far more so than a rounded form near its silhouette, and has no rim there.
    vec3 view_ray = frame.pixel_metres.y != 0.0 ? normalize(view_position_at(pixel, depth)) : vec3(0.0, 0.0, 1.0);
    rim *= smoothstep(0.03, 0.08, abs(dot(normal, view_ray)));
    return normal == vec3(0.0) ? vec3(1.0) : gain * (1.0 + p.rim * rim);
}

vec3 picture_gain(ivec2 pixel, vec3 color, Params p) {
    vec3 estimate = read_uv(uv_of(pixel)).rgb;
    float light = max(estimate.x * sqrt(clamp(luminance(color), 0.0, 1.0)) + estimate.y, 0.02);
    float steps = float(p.bands + 1);
    float lit = staircase((light - 0.2) / 0.8, steps, 0.012, p);
    float gain = clamp((0.2 + 0.8 * lit) / light, 0.0, 1.2);
    // What is nearly white is more often a cloud or a glow than a shaded form.
    float banding_amount = estimate.z * (1.0 - smoothstep(0.7, 0.85, light));
    return mix(1.0, gain * gain, banding_amount) * mix(p.shadow_tint, vec3(1.0), smoothstep(0.3, 0.65, light));
}

vec4 apply(ivec2 pixel, Params p) {
    vec3 color = read_input(pixel).rgb;
    return vec4(color * (frame.has_normals ? scene_gain(pixel, p) : picture_gain(pixel, color, p)), 1.0);
}
