#include "grading.glsl"

// smoothstep(), which GLSL leaves undefined for limits that meet or cross.
float rise(float start, float end, float level) {
    return smoothstep(0.0, 1.0, (level - start) / (end == start ? 1e-6 : end - start));
}

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    color = to_grading(color, ACES);
    float level = grading_luminance(color, ACES);
    float shadow = 1.0 - rise(p.shadows_start, p.shadows_end, level);
    float highlight = rise(p.highlights_start, p.highlights_end, level);
    color *= p.shadows_gain * shadow + p.midtones_gain * (1.0 - shadow - highlight) + p.highlights_gain * highlight;
    return from_grading(color, ACES);
}
