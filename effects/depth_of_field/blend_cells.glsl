// Enlarges the result of bokeh_once.glsl and mixes it into the picture. All the pixels of a cell interpolate the same
// 3 by 3 texels, so one thread reads those and writes the whole cell. CELL must equal p.cell, and the manifest's "tile"
// must be CELL times its "group".
#include "composite.glsl"
#include "pyramid.glsl"

void apply(ivec2 origin, Params p) {
    ivec2 cell = origin / CELL + ivec2(gl_LocalInvocationID.xy);
    // The first column has the blurred colour and its weight, the second what is behind the near layer and its share,
    // and the third the near layer's share.
    mat3x4 texels[3][3];
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            ivec2 at = cell + ivec2(x, y) - 1;
            vec4 bokeh = read(at);
            vec2 weights = covered_weights(read_circle(at).xy, bokeh.a);
            texels[y][x] = mat3x4(vec4(bokeh.rgb, weights.x), read_behind(at), vec4(weights.y));
        }
    }
    for (int y = 0; y < CELL; ++y) {
        vec3 up = spline_weights((float(y) + 0.5) / float(CELL), false);
        mat3x4 row[3];
        for (int x = 0; x < 3; ++x)
            row[x] = up[0] * texels[0][x] + up[1] * texels[1][x] + up[2] * texels[2][x];
        for (int x = 0; x < CELL; ++x) {
            vec3 across = spline_weights((float(x) + 0.5) / float(CELL), false);
            mat3x4 here = across[0] * row[0] + across[1] * row[1] + across[2] * row[2];
            ivec2 pixel = cell * CELL + ivec2(x, y);
            emit(pixel, mix_bokeh(read_input(pixel), confusion_at(pixel, p), here[0], vec2(here[0].a, here[2].x), here[1], here[1].a));
        }
    }
}
