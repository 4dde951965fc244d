// Bavoil's deinterleaved texturing. Neighbouring pixels turn their spirals by different angles, so their samples lie far
// apart and miss the cache. Pixels that are four apart share an angle. If consecutive threads take those, and the depth
// is stored as 4 by 4 small pictures of every fourth pixel, then the threads read adjacent texels.

// Returns where a pixel is stored among the small pictures.
ivec2 deinterleaved(ivec2 pixel) {
    return (pixel >> 2) + (pixel & 3) * ((frame.size + 3) >> 2);
}

// Shuffles a work group's pixels, so that each sixteenth of its threads has one angle.
ivec2 pixel_of_thread(ivec2 origin) {
    const uint columns = uint(GROUP_WIDTH) / 4u;
    const uint blocks = columns * uint(GROUP_HEIGHT) / 4u;
    uint block = gl_LocalInvocationIndex % blocks;
    uint in_block = gl_LocalInvocationIndex / blocks;
    return origin + ivec2(4u * uvec2(block % columns, block / columns) + uvec2(in_block % 4u, in_block / 4u));
}
