vec4 apply(ivec2 pixel, Params p) {
    vec4 kept = pow(0.5 * vec4(max(p.tint, 1e-4), 1.0), vec4(p.halvings));
    return max(read(pixel), kept * read_trail_uv(uv_of(pixel)));
}
