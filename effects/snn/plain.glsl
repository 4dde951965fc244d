// Symmetric nearest neighbour (Harwood and others, 1987): of each pair of pixels opposite each other, only the one
// nearer the centre in colour counts, so the mean never reaches across an edge.
vec4 apply(ivec2 pixel, Params p) {
    vec3 center = read(pixel).rgb;
    vec3 sum = vec3(0.0);
    for (int y = 0; y <= p.radius; ++y) {
        for (int x = y == 0 ? 0 : -p.radius; x <= p.radius; ++x) {
            vec3 ahead = read(pixel + ivec2(x, y)).rgb;
            vec3 behind = read(pixel - ivec2(x, y)).rgb;
            sum += distance_squared(ahead, center) < distance_squared(behind, center) ? ahead : behind;
        }
    }
    return vec4(sum / float(2 * p.radius * (p.radius + 1) + 1), 1.0);
}
