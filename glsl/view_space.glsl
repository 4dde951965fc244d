// Converts between pixels and view space, which has x to the right and y up, and looks along -z.

// Returns a pixel's height in metres at a depth. An image has no camera, so it gets a vertical field of view of 50
// degrees.
float pixel_metres_at(float depth) {
    vec2 metres = frame.pixel_metres != vec2(0.0) ? frame.pixel_metres : vec2(0.0, 2.0 * tan(radians(25.0)) / float(frame.size.y));
    return metres.x + metres.y * depth;
}

vec3 view_position_at(ivec2 pixel, float depth) {
    return vec3((vec2(pixel) + (0.5 - 0.5 * vec2(frame.size))) * pixel_metres_at(depth), -depth);
}

vec3 view_position(ivec2 pixel) {
    return view_position_at(pixel, read_depth(pixel));
}

vec2 view_to_uv(vec3 position) {
    return 0.5 + position.xy / (pixel_metres_at(max(-position.z, 1e-6)) * vec2(frame.size));
}
