// A whole iteration in one pass, where taps fall on pixels. A thread walks up its column `stride` rows at a time,
// filters each row that it comes to, and keeps the last few in registers. The taps of a first iteration at twice the
// reference height are WIDE: two pixels each, side by side.
#include "weights.glsl"

const int reach = WIDE != 0 ? 7 : 3;

float weight_at(int offset) {
    if (WIDE == 0)
        return weights[min(offset, 3) + 3];
    float sum = 0.0;
    for (int tap = 0; tap < 7; ++tap)
        sum += 0.5 * weights[tap] * box_overlap(offset, 2 * tap - 6, 2.0);
    return sum;
}

vec4 filtered_row(ivec2 pixel, int stride) {
    vec4 sum = vec4(0.0);
    // Neighbouring pixels share a bilinear tap.
    for (int i = -reach; i <= reach; i += 1 + WIDE) {
        float both = weight_at(i) + (WIDE != 0 ? weight_at(i + 1) : 0.0);
        vec2 between = vec2(pixel) + vec2(float(i) + 1.5 - weight_at(i) / both, 0.5);
        sum += both * (WIDE != 0 ? read_uv(between / vec2(frame.size)) : read(pixel + ivec2(i * stride, 0)));
    }
    return sum;
}

void apply(ivec2 origin, Params p) {
    int stride = int(p.stride);
    int thread = int(gl_LocalInvocationIndex);
    ivec2 first = origin + ivec2(thread % tile_size.x, thread / tile_size.x);
    if (first.y >= origin.y + stride)
        return;
    vec4 rows[2 * reach + 1];
    for (int i = 0; i <= 2 * reach; ++i)
        rows[i] = vec4(0.0);
    for (int y = first.y - 2 * reach * stride; y < min(origin.y + tile_size.y, frame.size.y); y += stride) {
        for (int i = 0; i < 2 * reach; ++i)
            rows[i] = rows[i + 1];
        rows[2 * reach] = filtered_row(ivec2(first.x, y + reach * stride), stride);
        if (y < first.y)
            continue;
        vec4 sum = vec4(0.0);
        for (int i = -reach; i <= reach; ++i)
            sum += weight_at(i) * rows[reach + i];
        emit(ivec2(first.x, y), sum);
    }
}
