// The cut of a grab round a piece of glass. It is blended by the maximum, and written negative, so that glass that
// covers a pixel outranks every plane, and the farthest plane outranks the others.
#include "scene/cut.glsl"

uniform int u_grab_halvings;

layout(location = 0) out float out_cut;

void main() {
    out_cut = -cut_depth(DRAWN_EYE, gl_FragCoord.xy * float(1 << u_grab_halvings));
}
