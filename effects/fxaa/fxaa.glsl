// Fast approximate anti-aliasing: finds the run of the stair step that a pixel lies on, and reads across the edge by as
// much as the true line covers of it.
float level_of(vec4 color) {
    return sqrt(clamp(luminance(color.rgb), 0.0, 1.0));
}

// How far the edge runs from `uv` along `step`, in pixels, and by how much the level differs where it ends.
vec2 edge_end(vec2 uv, vec2 step, float edge_level, float tolerance) {
    const float stops[10] = float[](1.0, 2.0, 3.0, 4.0, 5.5, 7.5, 9.5, 11.5, 15.5, 23.5);
    vec2 end;
    for (int i = 0; i < stops.length(); ++i) {
        end = vec2(stops[i], level_of(read_uv(uv + stops[i] * step)) - edge_level);
        if (abs(end.y) >= tolerance)
            break;
    }
    return end;
}

vec4 apply(ivec2 pixel, Params p) {
    mat3 around;
    for (int x = 0; x < 3; ++x)
        for (int y = 0; y < 3; ++y)
            around[x][y] = level_of(read(pixel + ivec2(x, y) - 1));
    float own = around[1][1];
    vec3 row = transpose(around)[1];
    float high = max(max_channel(row), max_channel(around[1]));
    float contrast = high - min(min_channel(row), min_channel(around[1]));
    if (contrast < max(0.04, p.threshold * high))
        return read(pixel);

    const vec3 bend = vec3(1.0, -2.0, 1.0);
    bool is_level = dot(abs(bend * around), abs(bend)) >= dot(abs(around * bend), abs(bend));
    vec3 line = is_level ? around[1] : row;
    float side = abs(line.z - own) > abs(line.x - own) ? 1.0 : -1.0;
    float other = side > 0.0 ? line.z : line.x;
    vec2 across = side * (is_level ? vec2(0.0, 1.0) : vec2(1.0, 0.0)) / vec2(frame.size);
    vec2 along = (is_level ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) / vec2(frame.size);

    float edge_level = 0.5 * (own + other);
    vec2 on_edge = uv_of(pixel) + 0.5 * across;
    vec2 ahead = edge_end(on_edge, along, edge_level, 0.25 * abs(other - own));
    vec2 behind = edge_end(on_edge, -along, edge_level, 0.25 * abs(other - own));
    vec2 nearer = ahead.x < behind.x ? ahead : behind;
    float shift = (nearer.y < 0.0) != (own < edge_level) ? 0.5 - nearer.x / (ahead.x + behind.x) : 0.0;

    float neighbours = (dot(abs(bend) * around, abs(bend)) - 4.0 * own) / 12.0;
    float speck = smoothstep(0.0, 1.0, abs(neighbours - own) / contrast);
    return read_uv(uv_of(pixel) + across * max(shift, speck * speck * p.subpixel));
}
