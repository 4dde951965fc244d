// Detects silhouettes and creases from depth and normals.

// Returns how far the depths on both sides of a pixel lie behind a plane through it, summed, in metres. Under
// perspective, 1 / depth is linear across a plane, so flat ground gives 0 at any viewing angle.
float fall_away(float depth, float ahead, float behind) {
    if (frame.pixel_metres.y == 0.0)
        return ahead + behind - 2.0 * depth;
    return depth * (2.0 - depth / ahead - depth / behind);
}

// Returns how sharp the crease between two pixels is, from 0 to 1.
float crease_between(ivec2 first, ivec2 second, float crease_threshold) {
    return smoothstep(0.6 * crease_threshold, crease_threshold, 1.0 - dot(read_normal(first), read_normal(second)));
}

// Returns the edge strength along one axis, from 0 to 1, for lines `width` pixels wide. A silhouette is a depth gap of
// more than `depth_threshold` line widths. A crease is where 1 - cos(angle between normals) reaches `crease_threshold`.
float edge_along(ivec2 pixel, ivec2 axis, int width, float depth_threshold, float crease_threshold) {
    ivec2 step = axis * width;
    ivec2 half_step = axis * (width / 2);
    float depth = read_depth(pixel);
    float ahead = read_depth(pixel + step);
    float behind = read_depth(pixel - step);
    // The gap is measured in line widths. It is reduced at grazing angles, where a slight bend spans many metres.
    float step_metres = float(width) * (frame.pixel_metres.x + frame.pixel_metres.y * depth);
    float fall = fall_away(depth, ahead, behind) / step_metres * max(abs(read_normal(pixel).z), 0.1);
    float edge = max(smoothstep(depth_threshold, 2.0 * depth_threshold, fall),
                     crease_between(pixel - half_step, pixel + step - half_step, crease_threshold));
    // A silhouette is drawn only on the nearer object, and a surface next to the sky always is one.
    edge = max(ahead, behind) >= sky_depth ? 1.0 : fall < -depth_threshold ? 0.0 : edge;
    // A read beyond the picture repeats the edge pixel, which would look like a crease.
    return any(lessThan(pixel - step, ivec2(0))) || any(greaterThanEqual(pixel + step, frame.size)) ? 0.0 : edge;
}

float edge_at(ivec2 pixel, int width, float depth_threshold, float crease_threshold) {
    return max(edge_along(pixel, ivec2(1, 0), width, depth_threshold, crease_threshold),
               edge_along(pixel, ivec2(0, 1), width, depth_threshold, crease_threshold));
}
