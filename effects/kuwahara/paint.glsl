// An ellipse along the flow is cut into eight overlapping sectors, and the calmest of them give the colour. The taps
// are a fixed grid on the ellipse, so a large brush costs no more than a middling one.
#include "encoded.glsl"
#include "flow/flow.glsl"

// With the grid's STEPS known, its loops unroll, and most of the weights turn out to be 0.
#if STEPS > 0
#pragma optionNV(unroll all)
#endif

// Of the sectors toward +x, +y, -x and -y, for a point in the unit disc: Kyprianidis's polynomial weights.
vec4 sector_weights(vec2 v) {
    vec4 weights = max(vec4(v, -v) + 0.33 - 3.8 * (v * v).yxyx, 0.0);
    return weights * weights;
}

vec4 apply(ivec2 pixel, Params p) {
    Flow flow = flow_at(uv_of(pixel));
    float stretch = 1.0 + p.stretch * min(flow.anisotropy, 1.0);
    vec2 major = flow.along * p.radius * stretch / vec2(frame.size);
    vec2 minor = vec2(-flow.along.y, flow.along.x) * p.radius / stretch / vec2(frame.size);
    vec3 own = read_input(pixel).rgb;

    // Differences from the pixel's own colour keep the variances exact.
    vec4 sums[8];
    float squares[8];
    for (int k = 0; k < 8; ++k) {
        sums[k] = vec4(0.0);
        squares[k] = 0.0;
    }
    int steps = STEPS > 0 ? STEPS : clamp(int(ceil(p.radius)), 2, 6);
    for (int y = -steps; y <= steps; ++y) {
        for (int x = -steps; x <= steps; ++x) {
            if (x * x + y * y > steps * steps)
                continue;
            vec2 v = vec2(x, y) / float(steps);
            vec3 change = picture_at(uv_of(pixel) + v.x * major + v.y * minor) - own;
            vec4 straight = sector_weights(v);
            vec4 slanted = sector_weights(sqrt(0.5) * vec2(v.x + v.y, v.y - v.x));
            float falloff = exp(-2.0 * dot(v, v)) / dot(straight + slanted, vec4(1.0));
            for (int k = 0; k < 8; ++k) {
                float weight = falloff * (k < 4 ? straight[k & 3] : slanted[k & 3]);
                if (STEPS > 0 && weight == 0.0)
                    continue;
                sums[k] += weight * vec4(change, 1.0);
                squares[k] += weight * dot(change, change);
            }
        }
    }

    float calmest = 1e30;
    for (int k = 0; k < 8; ++k) {
        sums[k].rgb /= sums[k].a;
        squares[k] = max(squares[k] / sums[k].a - dot(sums[k].rgb, sums[k].rgb), 0.0) + 2e-4;
        calmest = min(calmest, squares[k]);
    }
    vec4 result = vec4(0.0);
    for (int k = 0; k < 8; ++k)
        result += pow(calmest / squares[k], 0.5 * p.hardness) * vec4(sums[k].rgb, 1.0);
    return vec4(own + result.rgb / result.a, 1.0);
}
