// Anti-aliases a mask of lines, which the previous pass found in buffers that have one sample per pixel. This is
// Reshetov's morphological method: the two ends of a stair step tell where the true edge crosses each pixel on it.

// Follows the edge between a pixel and its neighbour. Returns the distance to its end, and how far it has moved there
// toward the pixel's side, in pixels.
vec2 step_end(ivec2 pixel, ivec2 across, ivec2 along, float middle, bool is_line) {
    const int reach = 32;
    // The stride grows with the distance, because the end of a longer step needs less precision.
    for (int last = 0, i = 1; last < reach; last = i, i += 1 + i / 3) {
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
    vec4 changes = vec4(read(pixel - ivec2(1, 0)).r, read(pixel + ivec2(1, 0)).r, read(pixel - ivec2(0, 1)).r, read(pixel + ivec2(0, 1)).r) - own;
    changes *= step(0.2, abs(changes));
    float result = own;
    // Each turn takes the pixel's next side that has an edge. Threads run in step, so a turn for each of the four sides
    // would make all of them wait for every direction. Only a speck has more than two such sides.
    for (int turn = 0; turn < 2 && changes != vec4(0.0); ++turn) {
        int side = changes.x != 0.0 ? 0 : changes.y != 0.0 ? 1 : changes.z != 0.0 ? 2 : 3;
        vec4 chosen = vec4(equal(ivec4(0, 1, 2, 3), ivec4(side)));
        float change = dot(changes, chosen);
        changes *= 1.0 - chosen;
        ivec2 across = ivec2(chosen.yw - chosen.xz);
        vec2 ahead = step_end(pixel, across, across.yx, own + 0.5 * change, change < 0.0);
        vec2 behind = step_end(pixel, across, -across.yx, own + 0.5 * change, change < 0.0);
        vec2 nearer = ahead.x < behind.x ? ahead : behind;
        result += change * max(nearer.y, 0.0) * (1.0 - 2.0 * nearer.x / (ahead.x + behind.x));
    }
    return vec4(clamp(result, 0.0, 1.0));
}
