#include "surface.glsl"

// The file that includes this one defines how a sample's depth is read.
float sample_depth(ivec2 pixel);

// Estimates occlusion from a spiral of depth samples. Each pixel of a 4 by 4 block rotates the spiral by a different
// angle, and the next pass averages the block.
float occlusion_at(ivec2 pixel, int samples, Params p) {
    const float golden_angle = 2.39996323;
    const mat2 turn = mat2(cos(golden_angle), sin(golden_angle), -sin(golden_angle), cos(golden_angle));
    vec3 position = view_position(pixel);
    float fade = 1.0 - smoothstep(0.7 * p.far, p.far, -position.z);
    if (fade == 0.0)
        return 0.0;
    vec3 normal = surface_normal(pixel, position);
    float radius_pixels = min(p.radius / max(pixel_metres_at(-position.z), 1e-9), 0.25 * float(frame.size.y));
    int block_index = (pixel.x & 3) + 4 * (pixel.y & 3);
    float start = (float(block_index * 7 & 15) + 0.5) / 16.0;
    float spacing = radius_pixels / float(samples);
    float angle = 6.2831853 * float(block_index) / 16.0;
    vec2 direction = vec2(cos(angle), sin(angle));

    float sum = 0.0;
    for (int i = 0; i < samples; ++i, direction = turn * direction) {
        ivec2 other = pixel + ivec2(round((1.0 + spacing * (float(i) + start)) * direction));
        vec3 to_sample = view_position_at(other, sample_depth(other)) - position;
        float square = max(dot(to_sample, to_sample), 1e-12);
        float elevation = max(dot(normal, to_sample) * inversesqrt(square) - p.bias, 0.0);
        float falloff = 1.0 - smoothstep(0.0, 1.0, square * inversesqrt(square) / p.radius - 1.0);
        sum += all(lessThan(uvec2(other), uvec2(frame.size))) ? elevation * falloff : 0.0;
    }
    return fade * sum / ((1.0 - p.bias) * float(samples));
}
