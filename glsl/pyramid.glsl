// Wide blurs come from small pictures. Each level is the last one halved with the weights [1 3 3 1] / 8, and is read
// through a quadratic B-spline, which shows none of the crosses and blocks of bilinear mipmaps. Together they blur
// level L with a variance of about 4^L / 2 pixels squared.

// For the 4 by 4 texels from 2 * pixel - 1.
float halving_weight(int x, int y) {
    return (x == 0 || x == 3 ? 0.125 : 0.375) * (y == 0 || y == 3 ? 0.125 : 0.375);
}

// The 3 by 3 texels round a position, from `first`.
struct SplineTaps {
    ivec2 first;
    vec3 across;
    vec3 up;
};

vec3 spline_weights(float t, bool sharp) {
    return sharp ? max(vec3(0.5 - t, 1.0 - abs(t - 0.5), t - 0.5), 0.0)
                 : vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t);
}

// `position` is in texels. With `sharp` the weights are bilinear, and blur nothing at a texel's centre.
SplineTaps spline_taps(vec2 position, bool sharp) {
    vec2 t = fract(position);
    return SplineTaps(ivec2(floor(position)) - 1, spline_weights(t.x, sharp), spline_weights(t.y, sharp));
}

// Declares vec4 name(vec2 position), which reads through the spline with an accessor such as `read`.
#define DECLARE_SPLINE(name, by_pixel) \
    vec4 name(vec2 position) { \
        SplineTaps taps = spline_taps(position, false); \
        vec4 sum = vec4(0.0); \
        for (int y = 0; y < 3; ++y) \
            for (int x = 0; x < 3; ++x) \
                sum += taps.across[x] * taps.up[y] * by_pixel(taps.first + ivec2(x, y)); \
        return sum; \
    }
