vec3 apply(vec3 color, ivec2 pixel, Params p) {
    color = clamp(p.encoded != 0.0 ? linear_to_srgb(color) : color, 0.0, p.texture.top);
    color = mix(color, read_lut(p.texture, color), p.contribution);
    return p.encoded != 0.0 ? srgb_to_linear(color) : color;
}
