// Computes the structure tensor from Sobel gradients. It is scaled up, because the square of a faint gradient would
// underflow a half float. A bilinear tap reaches two texels per axis, so the source may be at most twice as large.
vec4 apply(ivec2 pixel, Params p) {
    vec3 gradient_x = vec3(0.0);
    vec3 gradient_y = vec3(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec3 color = 4.0 * clamp(read_uv(uv_of(pixel + ivec2(x, y))).rgb, 0.0, 2.0);
            gradient_x += float(x * (2 - abs(y))) * color;
            gradient_y += float(y * (2 - abs(x))) * color;
        }
    }
    return vec4(dot(gradient_x, gradient_x), dot(gradient_y, gradient_y), dot(gradient_x, gradient_y), 1.0);
}
