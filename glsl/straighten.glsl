// Anti-aliases a mask of lines, which the previous pass found in buffers that have one sample per pixel. This is
// Reshetov's morphological method: the two ends of a stair step tell where the true edge crosses each pixel on it.

// Follows the edge between a pixel and its neighbour. Returns the distance to its end, and how far it has moved there
// toward the pixel's side, in pixels.
vec2 step_end(ivec2 pixel, ivec2 across, ivec2 along, float middle, bool is_line) {
    const int reach = 32;
    // The stride grows with the distance, because the end of a longer step needs less precision.
    for (int last = 0, i = 1; last < reach; last = i, i += 1 + i / 4) {
        bool own_is_same = (read(pixel + i * along).r > middle) == is_line;
        bool other_is_same = (read(pixel + i * along + across).r > middle) != is_line;
        if (own_is_same && other_is_same)
            continue;
        // If both change, a line that is one pixel wide has moved across.
        bool moves_inward = own_is_same == other_is_same ? !is_line : other_is_same;
        return vec2(0.5 * float(last + i), moves_inward ? 0.5 : -0.5);
    }
    return vec2(float(reach) + 0.5, 0.0);
}

vec4 apply(ivec2 pixel, Params p) {
    float own = read(pixel).r;
    vec4 others = vec4(read(pixel - ivec2(1, 0)).r, read(pixel + ivec2(1, 0)).r, read(pixel - ivec2(0, 1)).r, read(pixel + ivec2(0, 1)).r);
    if (all(lessThan(abs(others - own), vec4(0.2))))
        return vec4(own);
    float result = own;
    for (int side = 0; side < 4; ++side) {
        ivec2 across = (side < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (side & 1) - 1);
        float other = others[side];
        if (abs(other - own) < 0.2)
            continue;
        vec2 ahead = step_end(pixel, across, across.yx, 0.5 * (own + other), own > other);
        vec2 behind = step_end(pixel, across, -across.yx, 0.5 * (own + other), own > other);
        vec2 nearer = ahead.x < behind.x ? ahead : behind;
        result += (other - own) * max(nearer.y, 0.0) * (1.0 - 2.0 * nearer.x / (ahead.x + behind.x));
    }
    return vec4(clamp(result, 0.0, 1.0));
}
