// The separable maximum in one dispatch. A group covers a strip of ROWS rows, a thread to a column. Each thread takes
// its column's maxima for all the rows at once; the maxima along the rows then come from shared memory.
#include "ink.glsl"

shared vec4 columns[ROWS / 4][GROUP_WIDTH];

// The window of row j is j - radius .. j + radius - 1. Those of a BLOCK of rows overlap in all but their ends, so a
// running maximum from each end gives them all for 2 * radius + BLOCK - 1 reads.
void take_block(ivec2 pixel, int radius, int first_row, int column) {
    float maxima[BLOCK];
    maxima[BLOCK - 1] = darkest;
    for (int y = BLOCK - 1 - radius; y < radius; ++y)
        maxima[BLOCK - 1] = max(maxima[BLOCK - 1], brightness(read(pixel + ivec2(0, y))));
    for (int j = BLOCK - 2; j >= 0; --j)
        maxima[j] = max(maxima[j + 1], brightness(read(pixel + ivec2(0, j - radius))));
    float above = darkest;
    for (int j = 1; j < BLOCK; ++j) {
        above = max(above, brightness(read(pixel + ivec2(0, radius + j - 1))));
        maxima[j] = max(maxima[j], above);
    }
    for (int j = 0; j < BLOCK; j += 4)
        columns[(first_row + j) / 4][column] = vec4(maxima[j], maxima[j + 1], maxima[j + 2], maxima[j + 3]);
}

// Makes each column's entry the maximum of four columns, so that a wide row takes a quarter of the reads.
void widen_columns(int column) {
    vec4 widened[ROWS / 4];
    for (int quad = 0; quad < ROWS / 4; ++quad) {
        widened[quad] = columns[quad][column];
        for (int x = 1; x < 4; ++x)
            widened[quad] = max(widened[quad], columns[quad][min(column + x, GROUP_WIDTH - 1)]);
    }
    barrier();
    for (int quad = 0; quad < ROWS / 4; ++quad)
        columns[quad][column] = widened[quad];
    barrier();
}

void apply(ivec2 origin, Params p) {
    const int span = BLOCK > 8 ? 4 : 1;
    int column = int(gl_LocalInvocationID.x);
    for (int row = 0; row < ROWS; row += BLOCK)
        take_block(origin + ivec2(column - p.radius, row), p.radius, row, column);
    barrier();
    if (span > 1)
        widen_columns(column);

    if (column >= tile_size.x)
        return;
    for (int quad = 0; quad < ROWS / 4; ++quad) {
        vec4 own;
        for (int j = 0; j < 4; ++j)
            own[j] = luminance(read(origin + ivec2(column, 4 * quad + j)).rgb);
        vec4 brightest = columns[quad][column + 2 * p.radius - span];
        for (int x = 0; x < 2 * p.radius - span; x += span)
            brightest = max(brightest, columns[quad][column + x]);
        for (int j = 0; j < 4; ++j) {
            ivec2 pixel = origin + ivec2(column, 4 * quad + j);
            emit(pixel, ink(pixel, own[j], brightest[j], p));
        }
    }
}
