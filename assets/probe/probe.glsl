// Repeats one operation COUNT times for each pixel, so that the benchmark can measure its cost.
const int texel_read = 0;
const int bilinear_read = 1;
const int special_function = 2;

vec4 apply(ivec2 pixel, Params p) {
    vec4 sum = read(pixel);
    if (OPERATION == texel_read) {
        for (int i = 1; i <= COUNT; ++i)
            sum += read(pixel + ivec2(i & 7, i >> 3));
    } else if (OPERATION == bilinear_read) {
        for (int i = 1; i <= COUNT; ++i)
            sum += read_uv(uv_of(pixel) + (vec2(i & 7, i >> 3) + 0.5) / vec2(target_size));
    } else {
        // The alpha of an opaque frame is a constant, which the compiler would fold.
        sum.a = sum.r * sum.g;
        for (int i = 0; i < COUNT / 4; ++i)
            sum = OPERATION == special_function ? exp2(-sum) : 0.25 - sum * sum;
    }
    return vec4(sum.rgb + sum.a, 1.0);
}
