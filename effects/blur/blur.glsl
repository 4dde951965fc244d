#include "footprint.glsl"

const float weights[7] = float[](0.05, 0.10, 0.15, 0.40, 0.15, 0.10, 0.05);

vec4 apply(ivec2 pixel, Params p) {
    ivec2 axis = p.vertical != 0.0 ? ivec2(0, 1) : ivec2(1, 0);
    vec4 sum = vec4(0.0);
#if SCALED
    // In a scaled look, taps fall between pixels, and the first iteration's widen to meet each other.
    for (int tap = 0; tap < 7; ++tap) {
        float center = float(tap - 3) * p.spacing;
        float reach = 0.5 * (p.tap_width + 1.0);
        for (int offset = int(floor(center - reach)) + 1; offset < center + reach; ++offset)
            sum += weights[tap] * box_overlap(offset, center, p.tap_width) * read(pixel + offset * axis);
    }
    return sum / p.tap_width;
#else
    for (int tap = 0; tap < 7; ++tap)
        sum += weights[tap] * read(pixel + (tap - 3) * int(p.spacing) * axis);
    return sum;
#endif
}
