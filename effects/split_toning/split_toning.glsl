#include "grading.glsl"

vec3 soft_light(vec3 base, vec3 blend) {
    vec3 darkened = 2.0 * base * blend + base * base * (1.0 - 2.0 * blend);
    vec3 lightened = sqrt(max(base, 0.0)) * (2.0 * blend - 1.0) + 2.0 * base * (1.0 - blend);
    return mix(lightened, darkened, lessThan(blend, vec3(0.5)));
}

vec3 apply(vec3 color, ivec2 pixel, Params p) {
    vec3 encoded = pow(max(to_grading(color, ACES), 0.0), vec3(1.0 / 2.2));
    float light = clamp(grading_luminance(min(encoded, 1.0), ACES) + p.balance / 100.0, 0.0, 1.0);
    encoded = soft_light(encoded, mix(vec3(0.5), p.shadows, 1.0 - light));
    encoded = soft_light(encoded, mix(vec3(0.5), p.highlights, light));
    return from_grading(pow(abs(encoded), vec3(2.2)), ACES);
}
