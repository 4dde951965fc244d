#include "focus.glsl"

// Downsamples the picture, with each colour premultiplied by its blur weight. With p.behind set, the weight instead
// picks everything but the near layer.
vec4 apply(ivec2 pixel, Params p) {
    int side = side_of(p);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            ivec2 at = pixel * int(p.cell) - margin_of(p) + ivec2(x, y);
            float confusion = confusion_at(at, p);
            sum += read_input(at) * (p.behind != 0.0 ? 1.0 - nearness(confusion) : blur_weight(confusion, p));
        }
    }
    sum /= float(side * side);
#ifdef CONFUSION_IN_ALPHA
    // An opaque frame needs no alpha here, so the bokeh can get the colour and the circle of confusion in one read.
    sum.a = read_circle(pixel).y;
#endif
    return sum;
}
