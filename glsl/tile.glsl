// For kernels that keep pixels in shared memory. A texel takes frame.texel_bytes: packed halves, which lose nothing
// in a half-precision frame, or floats.
#if HALF_FRAME
#define TileTexel uvec2

TileTexel pack_texel(vec4 texel) {
    return uvec2(packHalf2x16(texel.rg), packHalf2x16(texel.ba));
}

vec4 unpack_texel(TileTexel bits) {
    return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
}

// What a computed colour would be after a trip through a render target.
vec4 as_stored(vec4 texel) {
    return round_to_half(texel);
}
#else
#define TileTexel vec4
#define pack_texel(texel) (texel)
#define unpack_texel(bits) (bits)
#define as_stored(texel) (texel)
#endif

// Shares the cells of a `width` by `height` grid among the group's threads, and runs the next statement for each,
// with `i` as its index.
#define FOR_EACH_CELL(i, width, height) \
    for (int i = int(gl_LocalInvocationIndex); i < (width) * (height); i += GROUP_WIDTH * GROUP_HEIGHT)

ivec2 cell_of(int index, int width) {
    return ivec2(uint(index) % uint(width), uint(index) / uint(width));
}
