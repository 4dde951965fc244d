// The sharpening of sharpen.glsl as a kernel, for an opaque frame. Each thread walks up one column with its last few
// colours in registers. Both of the filter's boxes are separable, so only the columns' sums cross shared memory.
// The file that includes this defines the two functions below.
#include "footprint.glsl"

// The colours to be sharpened. After the first, it is asked for each pixel above the last.
vec3 next_in_column(ivec2 pixel, bool is_first, Params p);
vec3 finish_pixel(ivec2 pixel, vec3 center, vec3 detail, Params p);

const int inner_reach = (REACH + 1) / 3;

// Rows take turns at the two halves, so one barrier a row is enough.
shared vec4 inner_sums[2][GROUP_WIDTH];
shared vec4 outer_sums[2][GROUP_WIDTH];

float inner_weight(int offset) {
    return box_overlap(offset, 0.0, frame.scale);
}

float outer_weight(int offset) {
    return offset < REACH || REACH == 1 ? 1.0 : box_overlap(offset, 0.0, 3.0 * frame.scale);
}

void apply(ivec2 origin, Params p) {
    float gain = REACH == 1 ? frame.scale * frame.scale : 1.0 / (frame.scale * frame.scale);
    int column = int(gl_LocalInvocationID.x);
    int x = origin.x + column - REACH;
    vec3 window[2 * REACH + 1];
    for (int i = 0; i <= 2 * REACH; ++i)
        window[i] = vec3(0.0);

    for (int step = 0; step < tile_size.y + 2 * REACH; ++step) {
        for (int i = 0; i < 2 * REACH; ++i)
            window[i] = window[i + 1];
        // Past the picture's edge the last colour is repeated.
        int y = origin.y + step - REACH;
        if (step == 0 || (y > 0 && y < frame.size.y))
            window[2 * REACH] = next_in_column(clamp(ivec2(x, y), ivec2(0), frame.size - 1), step == 0, p);
        if (step < 2 * REACH)
            continue;

        vec3 inner = window[REACH];
        vec3 outer = window[REACH];
        for (int i = 1; i <= REACH; ++i) {
            vec3 pair = window[REACH - i] + window[REACH + i];
            if (i <= inner_reach)
                inner += inner_weight(i) * pair;
            outer += outer_weight(i) * pair;
        }
        int turn = step & 1;
        if (inner_reach > 0)
            inner_sums[turn][column] = vec4(inner, 0.0);
        outer_sums[turn][column] = vec4(outer, 0.0);
        barrier();

        if (column >= REACH && column < REACH + tile_size.x) {
            for (int i = 1; i <= REACH; ++i) {
                if (i <= inner_reach)
                    inner += inner_weight(i) * (inner_sums[turn][column - i].rgb + inner_sums[turn][column + i].rgb);
                outer += outer_weight(i) * (outer_sums[turn][column - i].rgb + outer_sums[turn][column + i].rgb);
            }
            ivec2 pixel = ivec2(x, y - REACH);
            emit(pixel, vec4(finish_pixel(pixel, window[REACH], (9.0 * inner - outer) * gain, p), 1.0));
        }
    }
}
