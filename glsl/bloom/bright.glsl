#include "bloom/levels.glsl"
#include "shrink.glsl"

// The start of a bloom. It averages blocks of p.block pixels, and keeps their light above the threshold, with a soft
// knee. Blocks are whole pixels, because a light that is split between two would lose more to the threshold. If the
// pyramid starts at another size, a second run with p.fit above 0 shrinks the result by that factor.
//
// Throughout, `span` is half a block, which is about one pixel at the look's reference height.

// Returns the mean of a box 2 * span pixels wide, which is what one bilinear tap covers at the reference height.
vec3 reference_tap(vec2 uv, float span) {
    int taps = int(ceil(span));
    vec3 sum = vec3(0.0);
    for (int y = 0; y < taps; ++y)
        for (int x = 0; x < taps; ++x)
            sum += read_uv(uv + (2.0 * (vec2(x, y) + 0.5) / float(taps) - 1.0) * span / vec2(source_size)).rgb;
    return sum / float(taps * taps);
}

// Returns a weighted mean of thirteen such boxes, which keeps a small light from flickering as it moves.
vec3 steady_tap(vec2 uv, float span) {
    vec2 texel = span / vec2(source_size);
    vec3 sum = vec3(0.0);
#if PAIRED
    // PAIRED means that each box takes 2 by 2 samples. Neighbouring boxes then share samples, so 25 reads replace 52.
    for (int y = -3; y <= 3; ++y) {
        for (int x = -3; x <= 3; ++x) {
            vec2 weights = (4.0 - abs(vec2(x, y))) / 8.0;
            if (((x ^ y) & 1) == 0)
                sum += 0.5 * weights.x * weights.y * read_uv(uv + 0.5 * vec2(x, y) * texel).rgb;
        }
    }
#else
    // At a span of one texel, the nine outer boxes add up to the weights [1 3 3 1] on each axis, which four taps read.
    if (span == 1.0) {
        for (int corner = 0; corner < 4; ++corner)
            sum += read_uv(uv + (1.5 * vec2(corner & 1, corner >> 1) - 0.75) * texel).rgb / 8.0;
        return sum + 0.5 * read_uv(uv).rgb;
    }
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            sum += reference_tap(uv + vec2(x, y) * texel, span) / float(8 << (abs(x) + abs(y)));
    for (int corner = 0; corner < 4; ++corner)
        sum += reference_tap(uv + (vec2(corner & 1, corner >> 1) - 0.5) * texel, span) / 8.0;
#endif
    return sum;
}

vec4 apply(ivec2 pixel, Params p) {
    if (p.fit > 0.0)
        return read_box((vec2(pixel) + 0.5) * p.fit, vec2(p.fit));
    vec3 light = p.fine != 0.0 ? steady_tap(source_uv(pixel, p.block), 0.5 * p.block)
                               : read_box((vec2(pixel) + 0.5) * p.block, vec2(p.block)).rgb;
    light = min(light, p.ceiling);
    float level = max_channel(light);
    float knee = 0.5 * p.cutoff;
    float soft = clamp(level - p.cutoff + knee, 0.0, 2.0 * knee);
    soft *= soft / (4.0 * knee + 1e-4);
    return vec4(max(light * max(level - p.cutoff, soft) / max(level, 1e-4), 0.0), 1.0);
}
