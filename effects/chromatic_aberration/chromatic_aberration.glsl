vec4 apply(ivec2 pixel, Params p) {
    vec2 uv = uv_of(pixel);
    vec2 q = 2.0 * uv - 1.0;
    vec2 shift = -q * dot(q, q) * 0.05 * p.intensity / 3.0;
    vec4 red = read(pixel);
    vec4 green = read_uv(uv + shift);
    vec4 blue = read_uv(uv + 2.0 * shift);
    return vec4(red.r, green.g, blue.b, (red.a + green.a + blue.a) / 3.0);
}
