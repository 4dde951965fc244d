#include "focus.glsl"

// Returns the cell's mean blur weight in x, its widest circle of confusion times that weight in y, and the share of it
// that is not in the near layer in z.
vec4 apply(ivec2 pixel, Params p) {
    int side = side_of(p);
    float weight = 0.0;
    float widest = 0.0;
    float behind = 0.0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            float confusion = confusion_at(pixel * int(p.cell) - margin_of(p) + ivec2(x, y), p);
            weight += blur_weight(confusion, p);
            behind += 1.0 - nearness(confusion);
            widest = abs(confusion) > abs(widest) ? confusion : widest;
        }
    }
    return vec4(weight, widest * weight, behind, 0.0) / float(side * side);
}
