// Shades a tile from shared memory, so that each position is computed once instead of 25 times. A thread takes `rows`
// pixels of a column, which share most of their reads. The manifest's "tile" must be that many times as tall as its group.
#include "darken.glsl"
#include "tile.glsl"

const int rows = 4;
const int reach = 2;
const ivec2 cells = ivec2(GROUP_WIDTH, rows * GROUP_HEIGHT) + 2 * reach;

shared vec4 surfaces[cells.y][cells.x];
ivec2 first_cell = ivec2(0);

vec4 surface_at(ivec2 pixel) {
    return surfaces[pixel.y - first_cell.y][pixel.x - first_cell.x];
}

void apply(ivec2 origin, Params p) {
    first_cell = origin - reach;
    FOR_EACH_CELL(i, cells.x, cells.y) {
        ivec2 cell = cell_of(i, cells.x);
        surfaces[cell.y][cell.x] = vec4(view_position(first_cell + cell), read(first_cell + cell).r);
    }
    barrier();
    ivec2 first = origin + ivec2(gl_LocalInvocationID.xy) * ivec2(1, rows);
    vec4 results[rows];
    for (int row = 0; row < rows; ++row)
        results[row] = darken(first + ivec2(0, row), p);
    for (int row = 0; row < rows; ++row)
        emit(first + ivec2(0, row), results[row]);
}
