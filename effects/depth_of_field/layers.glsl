#include "aperture.glsl"
#include "focus.glsl"

// The sums of a bokeh's taps: the far layer, the near layer, and what the near layer hides. `totals` has their weights.
struct Layers {
    vec4 far;
    vec4 near;
    vec4 hidden;
    vec3 totals;
};

const Layers no_layers = Layers(vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0));

// `color` and `other` are what the small pass and the circle pass hold at uv, which is `offset` pixels from the centre.
void add_tap(inout Layers layers, float own_confusion, vec2 uv, float offset, vec4 color, vec3 other, Params p) {
    float margin = 4.0 * frame.scale;
    float confusion = confusion_of(other.xy);
    vec3 reach = vec3(max(min(own_confusion, confusion), 0.0), -confusion, -own_confusion);
    vec3 weights = clamp((reach - offset) / margin + 1.0, 0.0, 1.0);
    // A small circle of confusion contains few taps, so each one counts for more coverage.
    float radius_ratio = (p.lens.y + 0.5 * margin) / (abs(confusion) + 0.5 * margin);
    weights.y *= nearness(confusion) * radius_ratio * radius_ratio;
    weights.z /= 1.0 + 4.0 * offset * offset / (margin * margin);
    layers.totals += weights * other.xxz;
    layers.far += weights.x * color;
    layers.near += weights.y * color;
    if (nearness(own_confusion) > 0.0 && other.z > 0.0)
        layers.hidden += weights.z * read_behind_uv(uv);
}

// Returns how much of a texel the near layer covers.
float near_cover(Layers layers, Params p) {
    return min(layers.totals.y / float(tap_count(int(p.ring_count))), 1.0);
}

// Returns the blurred colour, premultiplied by its weight. `own` is the texel of the circle pass.
vec4 blurred_color(Layers layers, vec2 own, Params p) {
    // A blurred near object is see-through at its edge. What it hides there is unknown, so the nearest colours that
    // are visible beside it stand in for that.
    vec4 far = layers.far / max(layers.totals.x, 1e-6);
    far = mix(far, (layers.hidden + 1e-3 * far) / (layers.totals.z + 1e-3), nearness(confusion_of(own)));
    return mix(own.x * far, layers.near / max(layers.totals.y, 1e-6), near_cover(layers, p));
}
