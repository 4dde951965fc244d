// The maximum over a square is the maximum over a column of the maxima over its rows.
#include "brightness.glsl"

vec4 apply(ivec2 pixel, Params p) {
    float brightest = darkest;
    for (int x = -p.radius; x < p.radius; ++x)
        brightest = max(brightest, brightness(read(pixel + ivec2(x, 0))));
    return vec4(brightest);
}
