// Lit, refracting, frosted glass.
#include "frost.glsl"
#include "scene/cut.glsl"
#include "scene/grab_levels.glsl"
#include "scene/lighting.glsl"
#include "scene/output.glsl"

struct Glass {
    float frost;
    float distortion;
    float ripples;
    float tiling;
    vec3 tint;
    float tint_amount;
    bool has_normal_map;
};

uniform Glass glass;
layout(binding = 12) uniform sampler2D u_glass_normals;
layout(binding = 13) uniform sampler2D u_glass_tint;
uniform int u_frost_levels; // The coarsest that the grab holds for this piece, or -1 with no grab.
uniform float u_mesh_scale;
uniform mat4 u_from_eye_to_clip;

// The level that blurs with a deviation of 6% of the picture's height at roughness 1.
float frost_level(float roughness) {
    float sigma = 0.06 * u_frame_size.y * roughness * roughness;
    return 0.5 * log2(1.0 + 2.0 * sigma * sigma);
}

vec4 read_level(vec2 pixel, int level) {
    float texel_px = float(1 << (level + u_grab_halvings));
    SplineTaps taps = spline_taps(pixel / texel_px, level == 0);
    ivec4 region = region_at(level);
    // A texel draws on pixels up to one and a half texels from its middle.
    float slack = dot(abs(u_cut_planes[v.eye].xy), 3.0 * texel_px / u_frame_size) + u_cut_limits[v.eye].z;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            ivec2 texel = taps.first + ivec2(x, y);
            ivec3 held = ivec3(clamp(texel, region.xy, region.zw - 1), v.eye);
            bool counts = texel == held.xy;
#if GUARDED
            // What was kept for a nearer pane may stand before this one.
            float limit = min(cut_depth(v.eye, (vec2(texel) + 0.5) * texel_px) + slack, u_cut_limits[v.eye].y);
            counts = counts && texelFetch(u_guard, held, level).r <= limit * 1.0001;
#endif
            sum += counts ? taps.across[x] * taps.up[y] * texelFetch(u_grab, held, level) : vec4(0.0);
        }
    }
    return sum;
}

// Where all that the blur would read has been cut away, finer levels fill in, and after them the unshifted view.
vec4 read_grab(vec2 shift, float blur_level) {
    const float enough = 0.03;
    float wanted = clamp(blur_level - float(u_grab_halvings), 0.0, float(u_frost_levels));
    vec4 sum = vec4(0.0);
    for (int attempt = 0; attempt < 2 && sum.a < enough; ++attempt) {
        vec2 pixel = clamp(gl_FragCoord.xy + (attempt == 0 ? shift : vec2(0.0)), vec2(0.5), u_frame_size - 0.5);
        for (int level = int(ceil(wanted)); level >= 0 && (level >= int(wanted) || sum.a < enough); --level) {
            float share = attempt == 0 && level >= int(wanted) ? 1.0 - abs(wanted - float(level)) : enough - sum.a;
            sum += max(share, 0.0) * read_level(pixel, level);
        }
    }
    return sum;
}

// In pixels: to where a ray comes out that is bent as it enters.
vec2 refraction_shift(vec3 path) {
    vec4 leaves = u_from_eye_to_clip * vec4(v.from_eye + path, 1.0);
    return path == vec3(0.0) || leaves.w <= 0.0 ? vec2(0.0)
                                                : (0.5 * leaves.xy / leaves.w + 0.5) * u_frame_size - gl_FragCoord.xy;
}

void main() {
    // Image parameters have their bottom row first. A mesh with no coordinates takes them from the world.
    vec3 position = u_eyes[v.eye] + v.from_eye;
    vec2 own_uv = fwidth(v.uvs.xy) != vec2(0.0) ? v.uvs.xy : vec2(position.x + position.z, -position.y);
    vec2 uv = vec2(own_uv.x, 1.0 - own_uv.y) * glass.tiling;
    vec3 bend = glass.has_normal_map ? 2.0 * texture(u_glass_normals, uv).xyz - 1.0 : own_bend();
    vec2 ripple = glass.ripples * ripple_slope(uv);

    bool own_map = HAS_MAP(normal_map) && !glass.has_normal_map;
    Surface s = read_surface(true, bend + vec3(0.2 * ripple, 0.0), own_map ? MAP_UV(normal_map) : own_uv);
    // Light is scattered less by glass that bends it less.
    float blur_level = frost_level(mix(s.roughness * min(2.0 * (material.ior - 1.0), 1.0), 1.0, glass.frost));
    s.roughness = mix(s.roughness, 1.0, glass.frost);
    Lit lit = light(s);

    float thickness = material.thickness * READ_MAP(thickness_map).g * u_mesh_scale;
    vec2 shift = refraction_shift(refract(-s.view, s.normal, 1.0 / material.ior) * thickness) +
                 (clamp(bend.xy, -1.0, 1.0) + ripple) * glass.distortion;
    vec4 grabbed = u_frost_levels >= 0 ? read_grab(shift, blur_level) : vec4(0.0);

    float transmission = clamp(material.transmission * READ_MAP(transmission_map).r, 0.0, 1.0);
    vec3 passes = transmission * lit.enters;
    vec3 filters = passes * s.base.rgb * exp(-material.absorption * thickness) * (1.0 - glass.tint_amount);
    vec3 color = lit.glow + (1.0 - transmission) * lit.diffuse +
                 passes * glass.tint * texture(u_glass_tint, uv).rgb * glass.tint_amount;
    // With nothing grabbed, blending filters what lies straight behind.
    bool has_grab = grabbed.a > 1e-5;
    write_fragment(color + (has_grab ? filters * grabbed.rgb / grabbed.a : vec3(0.0)), has_grab ? vec3(0.0) : filters,
                   s.base.a);
}
