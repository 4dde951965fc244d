#include "composite.glsl"
#include "pyramid.glsl"

DECLARE_SPLINE(smooth_color, read)
DECLARE_SPLINE(smooth_circle, read_circle)
DECLARE_SPLINE(smooth_cover, read_cover)
DECLARE_SPLINE(smooth_behind, read_behind)

vec4 apply(ivec2 pixel, Params p) {
    vec2 position = (vec2(pixel) + 0.5) / p.cell;
    float confusion = confusion_at(pixel, p);
    vec4 sharp = read_input(pixel);
    if (p.mode == gaussian)
        return mix_blurred(sharp, smooth_color(position), smooth_circle(position).x, min(sqrt(6.2831853 * confusion), 1.0));
    vec4 behind = vec4(0.0);
    float behind_share = 0.0;
    if (nearness(confusion) > 0.0) {
        behind = smooth_behind(position);
        behind_share = smooth_circle(position).z;
    }
    return mix_bokeh(sharp, confusion, smooth_color(position), smooth_cover(position).xy, behind, behind_share);
}
