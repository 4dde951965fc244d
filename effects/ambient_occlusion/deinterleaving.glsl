// Bavoil's deinterleaved texturing. Neighbouring pixels turn their spirals by different angles, so their samples lie far
// apart and miss the cache. Pixels that are four apart share an angle. If consecutive threads take those, and the depth
// is stored as 4 by 4 small pictures of every fourth pixel, then the threads read adjacent texels.

// Returns where a pixel is stored among the small pictures.
ivec2 deinterleaved(ivec2 pixel) {
    return (pixel >> 2) + (pixel & 3) * ((frame.size + 3) >> 2);
}
