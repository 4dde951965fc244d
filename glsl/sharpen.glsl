// The sharpening that `sharpen` and `atmos` share. The file that includes this defines where it reads from,
// and its manifest the constant REACH: how many pixels the taps extend to each side.
#include "footprint.glsl"

vec3 sharpen_tap(ivec2 pixel, vec3 center);

// What nine times the centre less its eight neighbours adds to the centre, with the taps frame.scale apart.
vec3 sharpen_detail(ivec2 pixel, vec3 center) {
    float spacing = frame.scale;
    vec3 detail = vec3(0.0);
#if REACH == 1
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            if (x != 0 || y != 0)
                detail += center - sharpen_tap(pixel + ivec2(x, y), center);
    // Taps cannot come closer than a pixel, but a Laplacian falls with the square of their spacing.
    return detail * spacing * spacing;
#else
    for (int y = -REACH; y <= REACH; ++y) {
        float inner_y = 9.0 * box_overlap(y, 0.0, spacing);
        float outer_y = box_overlap(y, 0.0, 3.0 * spacing);
        for (int x = -REACH; x <= REACH; ++x) {
            float weight = inner_y * box_overlap(x, 0.0, spacing) - outer_y * box_overlap(x, 0.0, 3.0 * spacing);
            detail += weight * (sharpen_tap(pixel + ivec2(x, y), center) - center);
        }
    }
    return detail / (spacing * spacing);
#endif
}

vec3 sharpen(ivec2 pixel, vec3 center, float amount, float halo_floor) {
    return max(center + amount * sharpen_detail(pixel, center), halo_floor * center);
}
