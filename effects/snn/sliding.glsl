// Each thread filters ROWS pixels of one column. For a column of offsets, their pairs come from two windows that
// slide past each other in registers, so two reads serve ROWS pairs. With an APRON, the reads come from a tile in
// shared memory.
#include "tile.glsl"

#if APRON > 0
const int tile_width = GROUP_WIDTH + 2 * APRON;
const int tile_height = GROUP_HEIGHT * ROWS + 2 * APRON;
shared TileTexel tile[tile_width * tile_height];
#endif

ivec2 first_pixel = ivec2(0);
int first_cell = 0;
vec3 centers[ROWS];
vec3 sums[ROWS];
vec4 right[ROWS];
vec4 left[ROWS];

// The colour at an offset from the thread's first pixel, with its squared length, or with -1 if it is hidden.
vec4 tap(int x, int y) {
#if APRON > 0
    vec4 texel = unpack_texel(tile[first_cell + y * tile_width + x]);
#else
    vec4 texel = read(first_pixel + ivec2(x, y));
#endif
    return vec4(texel.rgb, OPAQUE != 0 || texel.a > 0.0 ? dot(texel.rgb, texel.rgb) : -1.0);
}

void start_sums() {
    for (int row = 0; row < ROWS; ++row)
        sums[row] = centers[row] = tap(0, row).rgb;
}

// |a - c|^2 less |c|^2, which both of a pair share: three multiply-adds, where the distance itself takes six steps.
float remoteness(vec4 a, vec3 center) {
    vec3 k = -2.0 * center;
    return fma(a.b, k.b, fma(a.g, k.g, fma(a.r, k.r, a.w)));
}

vec3 nearer(vec4 a, vec4 winner_of_ties, vec3 center) {
    if (OPAQUE == 0 && min(a.w, winner_of_ties.w) < 0.0)
        return center;
    return remoteness(a, center) < remoteness(winner_of_ties, center) ? a.rgb : winner_of_ties.rgb;
}

// Moves the windows on to the offsets (x, y) and (-x, -y).
void slide(int x, int y) {
    for (int row = 0; row < ROWS - 1; ++row) {
        right[row] = right[row + 1];
        left[ROWS - 1 - row] = left[ROWS - 2 - row];
    }
    right[ROWS - 1] = tap(x, y + ROWS - 1);
    left[0] = tap(-x, -y);
}

// Adds the pairs at (x, first_y..radius). A tie goes to the lower pixel, and within a row to the left one.
void add_column(int x, int first_y, int radius) {
    for (int row = 0; row < ROWS - 1; ++row) {
        right[row + 1] = tap(x, first_y + row);
        left[row] = tap(-x, row + 1 - first_y);
    }
    for (int y = first_y; y < 0; ++y) {
        slide(x, y);
        for (int row = 0; row < ROWS; ++row)
            sums[row] += nearer(left[row], right[row], centers[row]);
    }
    for (int y = max(first_y, 0); y <= radius; ++y) {
        slide(x, y);
        for (int row = 0; row < ROWS; ++row)
            sums[row] += nearer(right[row], left[row], centers[row]);
    }
}

void apply(ivec2 origin, Params p) {
    ivec2 place = ivec2(gl_LocalInvocationID.xy) * ivec2(1, ROWS);
    first_pixel = origin + place;
#if APRON > 0
    FOR_EACH_CELL(i, tile_width, tile_height)
        tile[i] = pack_texel(read(origin - APRON + cell_of(i, tile_width)));
    barrier();
    first_cell = (place.y + APRON) * tile_width + place.x + APRON;
#endif

    start_sums();
    for (int x = 0; x <= p.radius; ++x)
        add_column(x, x == 0 ? 1 : -p.radius, p.radius);
    for (int row = 0; row < ROWS; ++row)
        emit(first_pixel + ivec2(0, row), vec4(sums[row] / float(2 * p.radius * (p.radius + 1) + 1), 1.0));
}
