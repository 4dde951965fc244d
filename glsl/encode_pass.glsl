// Keeps the effect's input as the effect sees it, so that later taps are filtered by the hardware and not encoded again.
vec4 apply(ivec2 pixel, Params p) {
    return read_input(pixel);
}
