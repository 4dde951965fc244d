// What every effect can see. The macros in capitals come from core/plan/pass_shader.cpp.
#include "color.glsl"

struct Frame {
    ivec2 size;
    float scale; // What sizes in pixels have been multiplied by.
    uvec2 seed;  // New at each time.
    bool has_depth;
    bool has_normals;
    vec2 pixel_metres; // A pixel at depth d is x + y * d metres high.
};

uniform Frame frame;
uniform ivec2 target_size;
uniform ivec2 tile_size; // The pixels that one work group fills.

#if COMPUTE
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
#endif

#if !LAYERED
#define EYE 0
#elif COMPUTE
#define EYE int(gl_WorkGroupID.z)
#else
#define EYE gl_Layer
#endif

vec2 uv_of(ivec2 pixel) {
    return (vec2(pixel) + 0.5) / vec2(target_size);
}

// An image parameter, repeated past 0..1, and filtered for being `extent` pixels large in the picture.
vec4 read_image(sampler2D image, vec2 uv, vec2 extent) {
    vec2 size = vec2(textureSize(image, 0));
    // The first repeat does not wrap round into its own far edge.
    if (uv == clamp(uv, 0.0, 1.0))
        uv = clamp(uv, 0.5 / min(size, extent), 1.0 - 0.5 / min(size, extent));
    return textureLod(image, uv, log2(max(size.x / extent.x, size.y / extent.y)));
}

// mix(), but exact at 1. Drivers work it out as a + (b - a) * t, which loses a dim b under a bright a.
vec3 exact_mix(vec3 a, vec3 b, float t) {
    return t == 1.0 ? b : mix(a, b, t);
}

// One per-pixel effect within apply_fused().
#define FUSE_LINEAR(effect, params, amount) \
    if (amount != 0.0) color = exact_mix(color, effect(color, pixel, params), amount);
#define FUSE_DISPLAY(effect, params, amount) \
    if (amount != 0.0) color = exact_mix(color, srgb_to_linear(effect(linear_to_srgb(color), pixel, params)), amount);
