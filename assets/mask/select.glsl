#include "lens.glsl"

float within(float value, vec2 range, float softness) {
    float outside = max(min(range.x, range.y) - value, value - max(range.x, range.y));
    return outside <= 0.0 ? 1.0 : 1.0 - smoothstep(0.0, max(softness, 1e-6), outside);
}

// Depth and materials lie where they were drawn, before a lens bent the picture.
ivec2 drawn_at(ivec2 pixel, Params p) {
    vec2 uv = uv_of(pixel);
    if (p.lens.x != 0.0)
        uv = clamp(distorted_uv(uv, p.lens, p.lens_axes, p.lens_center), 0.0, 1.0);
    if (p.panini.x != 0.0)
        uv = clamp(panini_uv(uv, p.panini.x, p.panini.y, p.panini.z), 0.0, 1.0);
    return ivec2(uv * vec2(frame.size));
}

vec4 apply(ivec2 pixel, Params p) {
    bool by_depth = p.by_depth != 0.0 && frame.has_depth;
    bool by_material = p.by_material != 0.0 && frame.is_scene;
    // With all of its parts left out there is nothing to invert.
    if (p.by_depth + p.by_material > 0.0 && !by_depth && !by_material && !p.has_image && p.luminance == vec2(0.0, 1.0))
        return vec4(1.0);

    float level = clamp(linear_to_srgb(vec3(luminance(visible_or(read(pixel), vec3(0.0))))).r, 0.0, 1.0);
    float shown = within(level, p.luminance, p.luminance_softness);
    if (p.has_image) {
        vec4 texel = read_image(p.image, uv_of(pixel), vec2(frame.size));
        shown *= clamp(luminance(texel.rgb) * texel.a, 0.0, 1.0);
    }
    if (by_depth)
        shown *= within(read_depth(drawn_at(pixel, p)), p.depth, p.depth_softness);
    if (by_material && !has_material(p.materials, drawn_at(pixel, p)))
        shown = 0.0;
    return vec4(mix(1.0, p.invert ? 1.0 - shown : shown, p.amount));
}
