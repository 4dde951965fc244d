// The whole atmos effect as one compute kernel, for an opaque frame.
//
// The filter. The plain path takes three passes. It smooths horizontally with the edge-preserving filter of
// bilateral.glsl, smooths that result vertically, and then sharpens and applies the depth fade and outlines.
//
// The layout. glsl/sharpen_strip.glsl owns the main loop and the shared memory. A work group is one row of threads, and
// each thread walks up one column of the tile or of its border. For each pixel, the loop gets the smoothed colour from
// next_in_column(), and passes the sharpening detail to finish_pixel().
//
// The trick. Vertical smoothing needs only the horizontal results of the thread's own column. The thread keeps the last
// 2 * RADIUS + 1 of them in registers, so moving up a pixel costs one new horizontal filter. The group
// reads that row once, into shared memory. Neither intermediate picture is ever written to memory.
//
// The manifest's constants:
//   RADIUS  The smoothing radius in pixels. It must equal the `radius` parameter, and is a constant to size the window.
//   REACH   The sharpening radius in pixels.
//
// The manifest's "group" must be [width, 1], and its "tile" at most width - 2 * REACH wide. Each thread filters
// 2 * (RADIUS + REACH) extra rows to fill its windows, so the tile should be much taller than that. Both windows take
// registers, and the manifest uses this kernel only while RADIUS and REACH are at most 8.
#include "bilateral.glsl"
#include "depth.glsl"
#include "sharpen_strip.glsl"
#include "tile.glsl"

// The horizontally smoothed colours of this thread's column, lowest first. The current pixel's is in the middle.
vec3 smoothed_rows[2 * RADIUS + 1];

// The input row under the group, with RADIUS more pixels at each end. Even and odd rows take turns, so that one barrier
// per row is enough.
shared TileTexel input_rows[2][GROUP_WIDTH + 2 * RADIUS];
// This thread's cells of the next row: its own, and for the first threads one of the extra ones. They are read a row
// early, so that the filter runs while they are on their way.
vec4 upcoming[2] = vec4[](vec4(0.0), vec4(0.0));

int first_column() {
    return int(gl_WorkGroupID.x) * tile_size.x - REACH - RADIUS;
}

void read_ahead(int y) {
    int cell = int(gl_LocalInvocationID.x);
    upcoming[0] = read_input(ivec2(first_column() + cell, y));
    if (cell < 2 * RADIUS)
        upcoming[1] = read_input(ivec2(first_column() + cell + GROUP_WIDTH, y));
}

// Smooths a pixel horizontally, and shifts the result into the top of the window.
void push_smoothed_row(ivec2 pixel, Params p) {
    int slot = pixel.y & 1;
    int cell = int(gl_LocalInvocationID.x);
    input_rows[slot][cell] = pack_texel(upcoming[0]);
    if (cell < 2 * RADIUS)
        input_rows[slot][cell + GROUP_WIDTH] = pack_texel(upcoming[1]);
    read_ahead(pixel.y + 1);
    barrier();

    int x = pixel.x - first_column();
    vec3 center = unpack_texel(input_rows[slot][x]).rgb;
    vec4 sum = vec4(center, 1.0);
    for (int i = 1; i <= RADIUS; ++i)
        add_nearer(sum, center, unpack_texel(input_rows[slot][x + i]).rgb, unpack_texel(input_rows[slot][x - i]).rgb, p.tolerance);
    for (int i = 0; i < 2 * RADIUS; ++i)
        smoothed_rows[i] = smoothed_rows[i + 1];
    // The plain path stores this value in a render target. Rounding it likewise makes near ties resolve the same way.
    smoothed_rows[2 * RADIUS] = as_stored(vec4(sum.rgb / sum.a, 1.0)).rgb;
}

vec3 next_in_column(ivec2 pixel, bool is_first, Params p) {
    if (is_first)
        read_ahead(pixel.y - RADIUS);
    // The first call fills the whole window, and each later call adds one row.
    for (int y = is_first ? -RADIUS : RADIUS; y <= RADIUS; ++y)
        push_smoothed_row(pixel + ivec2(0, y), p);
    vec4 sum = vec4(smoothed_rows[RADIUS], 1.0);
    for (int i = 1; i <= RADIUS; ++i)
        add_nearer(sum, smoothed_rows[RADIUS], smoothed_rows[RADIUS + i], smoothed_rows[RADIUS - i], p.tolerance);
    return sum.rgb / sum.a;
}

vec3 finish_pixel(ivec2 pixel, vec3 center, vec3 detail, Params p) {
    return shade_by_depth(pixel, max(center + p.sharpness * detail, p.halo_floor * center), p);
}
