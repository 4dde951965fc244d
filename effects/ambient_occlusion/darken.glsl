#include "surface.glsl"

// The file that includes this one defines how to read a pixel's view-space position in xyz, and its occlusion in w.
vec4 surface_at(ivec2 pixel);

// Blurs the occlusion over 4 by 4 pixels, ignoring those off the surface's plane, and darkens the picture with it.
vec4 darken(ivec2 pixel, Params p) {
    vec3 position = surface_at(pixel).xyz;
    float tolerance = 3.0 * max(pixel_metres_at(-position.z), 1e-6);
    vec3 normal = surface_normal(pixel, position) / tolerance;
    vec4 plane = vec4(normal, -dot(position, normal));
    vec2 sum = vec2(0.0);
    for (int y = -2; y <= 2; ++y) {
        for (int x = -2; x <= 2; ++x) {
            vec4 other = surface_at(pixel + ivec2(x, y));
            float on_plane = clamp(1.0 - abs(dot(plane, vec4(other.xyz, 1.0))), 0.0, 1.0);
            sum += (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0) * on_plane * vec2(other.w, 1.0);
        }
    }
    float occlusion = -position.z < sky_depth ? sum.x / max(sum.y, 1e-6) : 0.0;
    return vec4(read_input(pixel).rgb * mix(p.color, vec3(1.0), exp(-4.0 * p.intensity * occlusion)), 1.0);
}
