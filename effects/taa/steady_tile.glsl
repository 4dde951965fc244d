// Takes each pixel's neighbours from shared memory, which leaves the texture units free for the history. ROWS is the
// height of the manifest's "tile", which must be as wide as its "group".
#include "reproject.glsl"
#include "tile.glsl"

const ivec2 cells = ivec2(GROUP_WIDTH, ROWS) + 2;

shared vec4 tile[cells.y][cells.x];
ivec2 first_cell = ivec2(0);

vec4 read_now(ivec2 pixel) {
    return tile[pixel.y - first_cell.y][pixel.x - first_cell.x];
}

void apply(ivec2 origin, Params p) {
    first_cell = origin - 1;
    FOR_EACH_CELL(i, cells.x, cells.y) {
        ivec2 cell = cell_of(i, cells.x);
        tile[cell.y][cell.x] = vec4(read_input(first_cell + cell).rgb, read_depth(first_cell + cell));
    }
    barrier();
    for (int row = 0; row < ROWS; row += GROUP_HEIGHT) {
        ivec2 pixel = origin + ivec2(gl_LocalInvocationID.xy) + ivec2(0, row);
        emit(pixel, steadied(pixel, p));
    }
}
