// What glass in a scene and the frosted_glass effect share.
#include "noise.glsl"
#include "pyramid.glsl"

// The xy of the normal of hammered glass, within -1..1, with about eight dents to a unit.
vec2 ripple_slope(vec2 uv) {
    vec2 position = mat2(6.9, 4.0, -4.0, 6.9) * uv;
    SplineTaps taps = spline_taps(position, false);
    vec2 slope = vec2(0.0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            uint bits = hash(uint(taps.first.x + x) + (uint(taps.first.y + y) << 16) + 0x9e3779b9u);
            slope += taps.across[x] * taps.up[y] * unpackSnorm2x16(bits);
        }
    }
    return slope;
}
