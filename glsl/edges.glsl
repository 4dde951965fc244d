// Silhouettes and creases, from depth and normals.

// How many metres the surface at pixel +- step falls away behind the plane through the pixel. Under perspective it is
// 1 / depth that runs evenly across a plane, so flat ground gives 0 at any angle.
float fall_away(ivec2 pixel, ivec2 step, float depth) {
    float ahead = read_depth(pixel + step);
    float behind = read_depth(pixel - step);
    if (frame.pixel_metres.y == 0.0)
        return ahead + behind - 2.0 * depth;
    return depth * (2.0 - depth / ahead - depth / behind);
}

// A silhouette is a fall of over `deep` steps' widths, and a crease is where 1 - cos of the bend passes `sharp`.
float edge_along(ivec2 pixel, ivec2 axis, int width, float deep, float sharp) {
    ivec2 step = axis * width;
    // A read past the picture's edge repeats the edge, which would look like a fold.
    if (any(lessThan(pixel - step, ivec2(0))) || any(greaterThanEqual(pixel + step, frame.size)))
        return 0.0;
    if (read_normal(pixel + step) == vec3(0.0) || read_normal(pixel - step) == vec3(0.0))
        return 1.0;

    // In widths of the step, and less where the surface is seen edge on, where the least bend is many metres.
    float depth = read_depth(pixel);
    float step_metres = float(width) * (frame.pixel_metres.x + frame.pixel_metres.y * depth);
    float fall = fall_away(pixel, step, depth) / step_metres * max(abs(read_normal(pixel).z), 0.1);
    // A silhouette's line lies on the nearer object alone.
    if (fall < -deep)
        return 0.0;
    ivec2 half_step = axis * (width / 2);
    float bend = 1.0 - dot(read_normal(pixel + step - half_step), read_normal(pixel - half_step));
    return max(smoothstep(deep, 2.0 * deep, fall), smoothstep(0.6 * sharp, sharp, bend));
}

float edge_at(ivec2 pixel, int width, float deep, float sharp) {
    return max(edge_along(pixel, ivec2(1, 0), width, deep, sharp), edge_along(pixel, ivec2(0, 1), width, deep, sharp));
}
