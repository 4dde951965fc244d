// An 8-bit file of it holds the mask's own values, and so can serve as a mask image.
vec4 apply(ivec2 pixel, Params p) {
    return vec4(srgb_to_linear(read(pixel).rrr), 1.0);
}
