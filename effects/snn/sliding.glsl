// Each thread filters ROWS pixels of one column. For a column of offsets, their pairs come from two windows that
// slide past each other in registers, so two reads serve ROWS pairs. With a TILED_RADIUS, the reads come from a tile in
// shared memory. Where steps are unrolled over a whole window, sliding it moves no register.
#include "pairs.glsl"
#include "tile.glsl"

#pragma optionNV(unroll all)

#if TILED_RADIUS > 0
const int tile_width = GROUP_WIDTH + 2 * TILED_RADIUS;
const int tile_height = GROUP_HEIGHT * ROWS + 2 * TILED_RADIUS;
shared vec4 tile[tile_width * tile_height];
#endif

ivec2 first_pixel = ivec2(0);
int first_cell = 0;

// At an offset from the thread's first pixel.
vec4 tap(int x, int y) {
#if TILED_RADIUS > 0
    return tile[first_cell + y * tile_width + x];
#else
    return measured(read(first_pixel + ivec2(x, y)));
#endif
}

// Moves the windows on to the offsets (x, y) and (-x, -y), and adds their pairs.
void add_step(int x, int y, bool right_wins_ties, bool quick) {
    for (int row = 0; row < ROWS - 1; ++row) {
        right[row] = right[row + 1];
        left[ROWS - 1 - row] = left[ROWS - 2 - row];
    }
    right[ROWS - 1] = tap(x, y + ROWS - 1);
    left[0] = tap(-x, -y);
    add_pairs(right_wins_ties, quick);
}

void add_run(int x, int first_y, int end_y, bool right_wins_ties, bool quick) {
    if (quick)
        mark_run(right_wins_ties, -1.0);
    int y = first_y;
#if TILED_RADIUS == 0 && QUICK
    for (; quick && y + ROWS <= end_y; y += ROWS)
        for (int step = 0; step < ROWS; ++step)
            add_step(x, y + step, right_wins_ties, quick);
#endif
    for (; y < end_y; ++y)
        add_step(x, y, right_wins_ties, quick);
    if (quick)
        mark_run(right_wins_ties, 1.0);
}

// Adds the pairs at (x, first_y..radius). A tie goes to the lower pixel, and within a row to the left one.
void add_column(int x, int first_y, int radius, bool quick) {
    for (int row = 0; row < ROWS - 1; ++row) {
        right[row + 1] = tap(x, first_y + row);
        left[row] = tap(-x, row + 1 - first_y);
    }
    if (first_y < 0)
        add_run(x, first_y, 0, true, quick);
    add_run(x, max(first_y, 0), radius + 1, false, quick);
}

void add_columns(int radius, bool quick) {
    for (int row = 0; row < ROWS; ++row)
        start_row(row, tap(0, row).rgb);
#if TILED_RADIUS > 0
    int reach = quick ? TILED_RADIUS : radius;
    add_column(0, 1, reach, quick);
    for (int x = 1; x <= radius; ++x)
        add_column(x, -reach, reach, quick);
#else
    for (int x = 0; x <= radius; ++x)
        add_column(x, x == 0 ? 1 : -radius, radius, quick);
#endif
}

void apply(ivec2 origin, Params p) {
    ivec2 place = ivec2(gl_LocalInvocationID.xy) * ivec2(1, ROWS);
    first_pixel = origin + place;
#if TILED_RADIUS > 0
    FOR_EACH_CELL(i, tile_width, tile_height)
        tile[i] = measured(read(origin - TILED_RADIUS + cell_of(i, tile_width)));
    barrier();
    first_cell = (place.y + TILED_RADIUS) * tile_width + place.x + TILED_RADIUS;
#endif

    float count = float(2 * p.radius * (p.radius + 1) + 1);
#if QUICK
    add_columns(p.radius, true);
    if (!add_bases(count))
#endif
        add_columns(p.radius, false);
    for (int row = 0; row < ROWS; ++row)
        emit(first_pixel + ivec2(0, row), vec4(sums[row] / count, 1.0));
}
