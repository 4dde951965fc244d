// The separable maximum in one dispatch. A group covers a strip of ROWS rows, a thread to a column. Each thread takes
// its column's maxima for all the rows at once; the maxima along the rows then come from shared memory.
#include "ink.glsl"

shared vec4 columns[ROWS / 4][GROUP_WIDTH];

// The window of row j is j - radius .. j + radius - 1. Neighbouring windows overlap in all but their ends, so a
// running maximum from each end gives four of them for 2 * radius + 3 reads.
vec4 four_column_maxima(ivec2 pixel, int radius) {
    float common_part = darkest;
    for (int y = 3 - radius; y < radius; ++y)
        common_part = max(common_part, brightness(read(pixel + ivec2(0, y))));
    vec4 below = vec4(common_part);
    vec4 above = vec4(darkest);
    for (int j = 0; j < 3; ++j) {
        below[2 - j] = max(below[3 - j], brightness(read(pixel + ivec2(0, 2 - j - radius))));
        above[j + 1] = max(above[j], brightness(read(pixel + ivec2(0, radius + j))));
    }
    return max(below, above);
}

void apply(ivec2 origin, Params p) {
    int column = int(gl_LocalInvocationID.x);
    for (int quad = 0; quad < ROWS / 4; ++quad)
        columns[quad][column] = four_column_maxima(origin + ivec2(column - p.radius, 4 * quad), p.radius);
    barrier();
    if (column >= tile_size.x)
        return;

    for (int quad = 0; quad < ROWS / 4; ++quad) {
        vec4 brightest = vec4(darkest);
        for (int x = 0; x < 2 * p.radius; x += 2)
            brightest = max(brightest, max(columns[quad][column + x], columns[quad][column + x + 1]));
        for (int j = 0; j < 4; ++j) {
            ivec2 pixel = origin + ivec2(column, 4 * quad + j);
            emit(pixel, ink(pixel, luminance(read(pixel).rgb), brightest[j], p));
        }
    }
}
