// All the steps in one dispatch. As a thread walks up its column it smooths each row from the texture, and keeps
// the last few in registers for the vertical pass.
#include "bilateral.glsl"
#include "depth.glsl"
#include "sharpen_strip.glsl"
#include "tile.glsl"

vec3 rows[2 * RADIUS + 1];

void take_row(ivec2 pixel, Params p) {
    vec3 center = read(pixel).rgb;
    vec4 sum = vec4(center, 1.0);
    for (int i = 1; i <= RADIUS; ++i)
        add_nearer(sum, center, read(pixel + ivec2(i, 0)).rgb, read(pixel - ivec2(i, 0)).rgb, p.tolerance);
    for (int i = 0; i < 2 * RADIUS; ++i)
        rows[i] = rows[i + 1];
    // Rounded as the plain form's is, so that near ties fall the same way.
    rows[2 * RADIUS] = as_stored(vec4(sum.rgb / sum.a, 1.0)).rgb;
}

vec3 next_in_column(ivec2 pixel, bool is_first, Params p) {
    for (int y = is_first ? -RADIUS : RADIUS; y <= RADIUS; ++y)
        take_row(pixel + ivec2(0, y), p);
    vec4 sum = vec4(rows[RADIUS], 1.0);
    for (int i = 1; i <= RADIUS; ++i)
        add_nearer(sum, rows[RADIUS], rows[RADIUS + i], rows[RADIUS - i], p.tolerance);
    return sum.rgb / sum.a;
}

vec3 finish_pixel(ivec2 pixel, vec3 center, vec3 detail, Params p) {
    return shade_by_depth(pixel, max(center + p.sharpness * detail, p.halo_floor * center), p);
}
