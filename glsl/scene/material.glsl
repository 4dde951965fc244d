// A fragment's material. MAPS has a bit for each kind of map that the scene uses at all: a software renderer pays for
// a branch whether or not it is taken.
#include "scene/varyings.glsl"

in VARYINGS v;

const int base_color_map = 0, emissive_map = 1, specular_map = 2, metal_rough_map = 3, normal_map = 4,
          occlusion_map = 5, transmission_map = 6, thickness_map = 7;

layout(binding = 0) uniform sampler2D u_maps[8];
uniform mat3x2 u_map_transforms[8];

struct Material {
    int maps;        // A bit for each map that it has,
    int second_uvs;  // and for each that reads the second set of coordinates.
    vec4 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
    vec3 reflectance; // Of a non-metal, head on.
    float specular;
    bool has_gloss_map;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff; // Below 0 unless it is cut out.
    bool blends;
    bool unlit;
    float transmission;
    float ior;
    float thickness;
    vec3 absorption;
};

uniform Material material;
uniform vec3 u_orthographic_view; // Toward the camera; 0 under perspective.

#define HAS_MAP(slot) ((MAPS & (1 << slot)) != 0 && (material.maps & (1 << slot)) != 0)
#define MAP_UV(slot) (u_map_transforms[slot] * vec3((material.second_uvs & (1 << slot)) != 0 ? v.uvs.zw : v.uvs.xy, 1.0))
#define READ_MAP(slot) (HAS_MAP(slot) ? texture(u_maps[slot], MAP_UV(slot)) : vec4(1.0))

vec3 normalized_or(vec3 vector, vec3 fallback) {
    float square = dot(vector, vector);
    return square > 1e-36 ? vector * inversesqrt(square) : fallback;
}

vec4 base_color() {
    // A pixel's centre may lie outside the triangle that covers its samples, where a colour runs below 0.
    return material.base_color * max(v.color, 0.0) * READ_MAP(base_color_map);
}

vec3 toward_eye() {
    return u_orthographic_view != vec3(0.0) ? u_orthographic_view : normalize(-v.from_eye);
}

// Of the triangle itself, on the side that is seen.
vec3 face_normal() {
    return normalized_or(cross(dFdx(v.from_eye), dFdy(v.from_eye)), toward_eye());
}

vec3 smooth_normal(vec3 face) {
    return normalized_or(gl_FrontFacing ? v.normal : -v.normal, face);
}

// Bends `normal` by a normal map's vector. Without tangents, their frame comes from how `uv` runs across the pixel.
vec3 bent_normal(vec3 normal, vec3 bend, vec2 uv) {
    vec3 across_x = cross(dFdy(v.from_eye), normal);
    vec3 across_y = cross(normal, dFdx(v.from_eye));
    vec3 tangent = across_x * dFdx(uv.x) + across_y * dFdy(uv.x);
    vec3 bitangent = -(across_x * dFdx(uv.y) + across_y * dFdy(uv.y)); // v runs down a texture, and green points up.
    if (v.tangent.w != 0.0) {
        tangent = gl_FrontFacing ? v.tangent.xyz : -v.tangent.xyz;
        bitangent = cross(normal, v.tangent.xyz) * v.tangent.w;
    }
    return normalized_or(mat3(normalized_or(tangent, vec3(0.0)), normalized_or(bitangent, vec3(0.0)), normal) * bend,
                         normal);
}

vec3 own_bend() {
    if (!HAS_MAP(normal_map))
        return vec3(0.0, 0.0, 1.0);
    return (2.0 * READ_MAP(normal_map).xyz - 1.0) * vec3(vec2(material.normal_scale), 1.0);
}
