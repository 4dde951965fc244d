// Distances are in the tape's own pixels, 480 to the picture's height.
#include "noise.glsl"

const mat3 rgb_to_yiq = mat3(0.299, 0.587, 0.114, 0.596, -0.274, -0.322, 0.211, -0.523, 0.312);
const mat3 yiq_to_rgb = mat3(1.0, 0.956, 0.621, 1.0, -0.272, -0.647, 1.0, -1.106, 1.703);

// A Gaussian along the line, as luma, two chromas and alpha.
vec4 smeared(vec2 place, float sigma) {
    vec2 tape_size = 480.0 * vec2(frame.size) / float(frame.size.y);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -4; i <= 4; ++i) {
        float weight = exp(-0.125 * float(i * i));
        sum += weight * clamp(read_uv((place + vec2(0.5 * sigma * float(i), 0.0)) / tape_size), 0.0, 1.0);
        total += weight;
    }
    return vec4(sum.rgb * rgb_to_yiq, sum.a) / total;
}

vec4 apply(ivec2 pixel, Params p) {
    vec2 place = uv_of(pixel) * 480.0 * vec2(frame.size) / float(frame.size.y);
    uint seed = hash(frame.seed.x ^ hash(frame.seed.y));
    float line = floor(place.y);
    float shake = 2.0 * white_noise(ivec2(line, 0), frame.seed) - 1.0;
    float band = p.tracking * (1.0 - smoothstep(0.0, 14.0, abs(place.y - mix(-30.0, 510.0, p.roll))));
    float foot = p.tracking * (1.0 - smoothstep(0.0, 12.0, place.y));
    place.x += p.jitter * (0.8 * shake + 2.0 * smooth_noise(vec2(0.02 * line, 0.0), seed)) +
               band * (10.0 + 12.0 * shake) - foot * (30.0 + 8.0 * shake);

    vec4 fine = smeared(place, 1.6 * p.softness);
    vec4 broad = smeared(place - vec2(1.5 * p.softness, 0.0), 3.5 * p.softness);
    vec4 color = smeared(place - vec2(4.0 * p.color_bleed, 0.0), 6.0 * p.color_bleed);
    vec3 yiq = vec3(fine.x + 0.7 * (fine.x - broad.x), color.yz * (1.0 - 0.35 * p.fade) * (1.0 - band));

    float snow = smooth_noise(vec2(0.5 * place.x, line), seed + 1u);
    float dropout = smoothstep(1.0 - 0.9 * band, 1.1 - 0.9 * band, smooth_noise(vec2(0.06 * place.x, line), seed + 2u));
    vec2 blotch = vec2(smooth_noise(place * vec2(0.04, 0.4), seed + 3u), smooth_noise(place * vec2(0.04, 0.4), seed + 4u));
    yiq.x = mix(yiq.x, 0.12 * fine.a + 0.8 * yiq.x, p.fade);
    yiq += fine.a * vec3(0.09 * p.noise * snow + 0.7 * dropout, 0.05 * p.noise * blotch);
    return vec4(max(yiq * yiq_to_rgb, 0.0), fine.a);
}
