vec4 apply(ivec2 pixel, Params p) {
    float grey = clamp((read_depth(pixel) - p.near) / max(p.far - p.near, 1e-6), 0.0, 1.0);
    return vec4(srgb_to_linear(p.buffer_ == 0 ? vec3(grey) : 0.5 + 0.5 * read_normal(pixel)), 1.0);
}
