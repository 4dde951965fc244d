// The blur is computed at a reduced size, with one texel for each p.cell by p.cell pixels. Each colour is premultiplied
// by a weight that says how blurred it is, and blend.glsl divides by the filtered weights at the end. This keeps sharp
// objects from leaving a halo in blurred areas.
const int gaussian = 1;

// In Gaussian mode, returns the amount of blur from 0 to 1. In bokeh mode, returns the radius of the circle of
// confusion in pixels, which is negative in front of the focus plane. p.lens holds the lens's strength and the maximum
// radius.
float confusion_at(ivec2 pixel, Params p) {
    float depth = read_depth(pixel);
    if (p.mode == gaussian)
        return clamp((depth - p.gaussian_start) / max(p.gaussian_end - p.gaussian_start, 1e-6), 0.0, 1.0);
    return p.lens.y * clamp(p.lens.x * (1.0 - p.focus_distance / max(depth, 1e-4)), -1.0, 1.0);
}

float blur_weight(float confusion, Params p) {
    return p.mode == gaussian ? confusion : smoothstep(0.0, 2.0 * frame.scale, abs(confusion));
}

// Returns how much a circle of confusion belongs to the near layer, which spreads over what lies behind it.
float nearness(float confusion) {
    return smoothstep(frame.scale, 2.0 * frame.scale, -confusion);
}

// Returns how many pixels a reduced texel's footprint extends beyond its own cell, on each side.
int margin_of(Params p) {
    return p.mode == gaussian && p.high_quality_sampling ? int(0.5 * p.cell + 0.5) : 0;
}

// Returns the width of a reduced texel's footprint, in pixels.
// A tuned pass gives it as a constant, so that its loops unroll.
int side_of(Params p) {
#ifdef CELL
    return CELL;
#else
    return int(p.cell) + 2 * margin_of(p);
#endif
}

// Returns the circle of confusion at a texel of the circle pass, which stores it premultiplied by the blur weight.
float confusion_of(vec2 circle) {
    return circle.y / max(circle.x, 1e-4);
}

// Returns the blurred colour's weight in x, and the near layer's share in y, once that layer covers part of a texel.
vec2 covered_weights(vec2 circle, float cover) {
    return mix(circle.x * vec2(1.0, nearness(confusion_of(circle))), vec2(1.0), cover);
}
