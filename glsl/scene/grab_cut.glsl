// The cut of a grab round a piece of glass. It is blended by the maximum, and written negative, so that glass that
// covers a pixel outranks every plane, and the farthest plane outranks the others.
#include "scene/cut.glsl"
#include "scene/grab_levels.glsl"

uniform ivec4 u_reaches[2];

layout(location = 0) out float out_cut;

void main() {
    vec2 pixel = gl_FragCoord.xy * float(1 << u_grab_halvings);
    out_cut = is_within(u_reaches[DRAWN_EYE], ivec2(pixel - 0.5)) ? -cut_depth(DRAWN_EYE, pixel) : -1.0;
}
