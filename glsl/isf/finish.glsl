// The last pass's picture, stretched if it has a size of its own. An opaque frame shows it over black. Real files count
// on a screen to clip what they give, so it is brighter than white only where the input was.
vec4 apply(ivec2 pixel, Params p) {
    vec4 texel = max(source_size == frame.size ? read(pixel) : read_uv(uv_of(pixel)), 0.0);
    return min(texel.a, 1.0) * vec4(min(texel.rgb, max(max_channel(read_input(pixel).rgb), 1.0)), 1.0);
}
