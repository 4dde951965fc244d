#include "focus.glsl"

// Mixes a blurred colour, which is premultiplied by `weight`, into a sharp one.
vec4 mix_blurred(vec4 sharp, vec4 blurred, float weight, float amount) {
    return weight > 1e-3 ? mix(sharp, blurred / weight, amount) : sharp;
}

// `weights` are those of covered_weights(). `behind` is what is not in the near layer, premultiplied by its share.
vec4 mix_bokeh(vec4 sharp, float confusion, vec4 blurred, vec2 weights, vec4 behind, float behind_share) {
    float amount = mix(smoothstep(2.0 * frame.scale, 4.0 * frame.scale, confusion), 1.0, weights.y);
    // At a near object's edge, what shows through is the background beside it, and not the object's own pixel.
    sharp = mix(sharp, (behind + 1e-3 * sharp) / (behind_share + 1e-3), nearness(confusion));
    return mix_blurred(sharp, blurred, weights.x, mix(amount, weights.x, nearness(confusion)));
}
