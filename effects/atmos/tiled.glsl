// All the steps in one dispatch. Each step leaves a smaller grid in shared memory than it read: the input has an
// apron of RADIUS + REACH, the rows then lose RADIUS at each side and the columns RADIUS at each end, and the REACH
// that is left serves the sharpening.
#include "bilateral.glsl"
#include "depth.glsl"
#include "sharpen.glsl"
#include "tile.glsl"

const int output_side = 32;
const int smoothed_side = output_side + 2 * REACH;
const int input_side = smoothed_side + 2 * RADIUS;

shared TileTexel grid[input_side * input_side]; // The input, and later the smoothed picture.
shared TileTexel rows[smoothed_side * input_side];

#define SMOOTH(result, from, index, stride, tolerance) { \
    vec4 center = unpack_texel(from[index]); \
    vec4 sum = vec4(center.rgb, 1.0); \
    for (int k = 1; k <= RADIUS; ++k) \
        add_nearer(sum, center.rgb, visible_or(unpack_texel(from[index + k * stride]), center.rgb), \
                   visible_or(unpack_texel(from[index - k * stride]), center.rgb), tolerance); \
    result = pack_texel(as_stored(vec4(sum.rgb / sum.a, center.a))); }

vec3 sharpen_tap(ivec2 cell, vec3 center) {
    return visible_or(unpack_texel(grid[cell.y * smoothed_side + cell.x]), center);
}

void apply(ivec2 origin, Params p) {
    ivec2 corner = origin - REACH;
    FOR_EACH_CELL(i, input_side, input_side)
        grid[i] = pack_texel(read(corner - RADIUS + cell_of(i, input_side)));
    barrier();

    // A cell past the picture's edge takes the result of the pixel at the edge, as a read of a texture would.
    FOR_EACH_CELL(i, smoothed_side, input_side) {
        ivec2 cell = cell_of(i, smoothed_side);
        int index = cell.y * input_side + clamp(corner.x + cell.x, 0, frame.size.x - 1) - corner.x + RADIUS;
        SMOOTH(rows[i], grid, index, 1, p.tolerance)
    }
    barrier();

    FOR_EACH_CELL(i, smoothed_side, smoothed_side) {
        ivec2 cell = cell_of(i, smoothed_side);
        int index = (clamp(corner.y + cell.y, 0, frame.size.y - 1) - corner.y + RADIUS) * smoothed_side + cell.x;
        SMOOTH(grid[i], rows, index, smoothed_side, p.tolerance)
    }
    barrier();

    FOR_EACH_CELL(i, output_side, output_side) {
        ivec2 cell = cell_of(i, output_side) + REACH;
        vec3 center = unpack_texel(grid[cell.y * smoothed_side + cell.x]).rgb;
        vec3 painted = sharpen(cell, center, p.sharpness, p.halo_floor);
        emit(corner + cell, vec4(shade_by_depth(corner + cell, painted, p), 1.0));
    }
}
