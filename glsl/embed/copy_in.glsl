// Copies one of the host's buffers into one of Lacquer's render targets, in the form that effects read.
#include "color.glsl"

const int color_buffer = 0;
const int depth_buffer = 1;
const int normal_buffer = 2;
const float sky_depth = 1e6;

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform sampler2D u_host;
layout(binding = 1) uniform sampler2D u_host_depth;
layout(binding = 0) writeonly uniform image2DArray u_target;
uniform int u_buffer;
uniform bool u_clips_from_zero;
uniform mat4 u_projection;
uniform bool u_normals_are_unsigned;
uniform mat3 u_normals_to_view;
uniform bool u_has_motion;
uniform vec2 u_motion_scale;
uniform mat4 u_to_previous;

// Returns the depth in metres along the view axis.
float metres_of(float stored) {
    if (stored == 0.0 || stored == 1.0)
        return sky_depth;
    float clip = u_clips_from_zero ? stored : 2.0 * stored - 1.0;
    return min(abs((u_projection[3].z - clip * u_projection[3].w) / (clip * u_projection[2].w - u_projection[2].z)),
               sky_depth);
}

// Returns the uv offset to where a surface that stands still was in the previous frame.
vec2 camera_motion(vec2 uv, float depth) {
    vec4 on_axis = u_projection * vec4(0.0, 0.0, -depth, 1.0);
    vec2 position = ((2.0 * uv - 1.0) * on_axis.w - on_axis.xy) / vec2(u_projection[0].x, u_projection[1].y);
    vec4 before = u_projection * u_to_previous * vec4(position, -depth, 1.0);
    return 0.5 + 0.5 * before.xy / max(before.w, 1e-6) - uv;
}

vec4 converted(vec4 texel, ivec2 pixel) {
    if (u_buffer == color_buffer)
        return round_to_half(texel);
    if (u_buffer == depth_buffer)
        return vec4(metres_of(texel.r));
    float depth = metres_of(texelFetch(u_host_depth, pixel, 0).r);
    if (depth == sky_depth)
        return vec4(0.0);
    if (u_buffer == normal_buffer) {
        vec3 normal = u_normals_to_view * (u_normals_are_unsigned ? 2.0 * texel.rgb - 1.0 : texel.rgb);
        return round_to_half(vec4(normal / max(length(normal), 1e-9), 0.0));
    }
    // The first two channels would hold materials.
    vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(u_host, 0));
    return round_to_half(vec4(0.0, 0.0, u_has_motion ? u_motion_scale * texel.rg : camera_motion(uv, depth)));
}

void main() {
    ivec2 pixel = min(ivec2(gl_GlobalInvocationID.xy), textureSize(u_host, 0) - 1);
    vec4 texel = texelFetch(u_host, pixel, 0);
    imageStore(u_target, ivec3(pixel, 0), converted(mix(vec4(texel.rgb, 1.0), vec4(0.0), isnan(texel)), pixel));
}
