vec3 apply(vec3 color, ivec2 pixel, Params p) {
    float level = max(luminance(color), 0.0);
    vec3 mapped = srgb_to_linear(read_gradient(p.gradient, linear_to_srgb(vec3(level)).r));
    return mix(mapped, (mapped + 1e-4) * level / (luminance(mapped) + 1e-4), p.keep_luminance);
}
