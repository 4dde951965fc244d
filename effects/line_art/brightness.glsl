const float darkest = -3e38;

// A pixel's part in the maximum. A hidden one has none.
float brightness(vec4 texel) {
    return OPAQUE != 0 || texel.a > 0.0 ? luminance(texel.rgb) : darkest;
}
