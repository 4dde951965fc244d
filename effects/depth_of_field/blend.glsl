#include "focus.glsl"
#include "pyramid.glsl"

DECLARE_SPLINE(smooth_color, read)
DECLARE_SPLINE(smooth_circle, read_circle)
DECLARE_SPLINE(smooth_cover, read_cover)

vec4 apply(ivec2 pixel, Params p) {
    vec2 position = (vec2(pixel) + 0.5) / p.cell;
    float confusion = confusion_at(pixel, p);
    float weight, amount;
    if (p.mode == gaussian) {
        weight = smooth_circle(position).x;
        amount = min(sqrt(6.2831853 * confusion), 1.0);
    } else {
        vec2 cover = smooth_cover(position).xy;
        weight = cover.x;
        amount = mix(smoothstep(2.0 * frame.scale, 4.0 * frame.scale, abs(confusion)), 1.0, cover.y);
    }
    return weight > 1e-3 ? mix(read_input(pixel), smooth_color(position) / weight, amount) : read_input(pixel);
}
