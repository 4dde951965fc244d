// Worked out once, where the plain form encodes four texels for each tap.
vec4 apply(ivec2 pixel, Params p) {
    return vec4(luminance(read_input(pixel).rgb));
}
