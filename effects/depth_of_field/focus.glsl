// The blur is made in small pictures. Each colour in them is multiplied by how blurred it is, and is divided by the same
// weights at the end, so that what is sharp leaves no halo in what is not.
const int gaussian = 1;

// For the Gaussian mode 0..1. For bokeh, the circle of confusion's radius in pixels, which is negative in front.
float confusion_at(ivec2 pixel, Params p) {
    float depth = read_depth(pixel);
    if (p.mode == gaussian)
        return clamp((depth - p.gaussian_start) / max(p.gaussian_end - p.gaussian_start, 1e-6), 0.0, 1.0);
    return p.lens.y * clamp(p.lens.x * (1.0 - p.focus_distance / max(depth, 1e-4)), -1.0, 1.0);
}

float blurredness(float confusion, Params p) {
    return p.mode == gaussian ? confusion : smoothstep(0.0, 2.0 * frame.scale, abs(confusion));
}

// How far past its own pixels a small picture's texel reaches.
int margin_of(Params p) {
    return p.mode == gaussian && p.high_quality_sampling ? int(0.5 * p.cell + 0.5) : 0;
}
