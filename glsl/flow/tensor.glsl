// The structure tensor, from Sobel's gradients. It is scaled up, since a half would lose the square of a faint one.
vec4 apply(ivec2 pixel, Params p) {
    vec3 across = vec3(0.0);
    vec3 up = vec3(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 uv = uv_of(pixel) + vec2(x, y) / vec2(target_size);
            vec3 color = 4.0 * clamp(read_uv(uv).rgb, 0.0, 2.0);
            across += float(x * (2 - abs(y))) * color;
            up += float(y * (2 - abs(x))) * color;
        }
    }
    return vec4(dot(across, across), dot(up, up), dot(across, up), 1.0);
}
