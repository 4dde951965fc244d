// Clip depth alone: for the shadow map, and for the cut of a grab.
#include "scene/material.glsl"

layout(location = 0) out float out_depth;

void main() {
#if CUTS_OUT
    if (base_color().a < (material.blends ? 0.5 : material.alpha_cutoff))
        discard;
#endif
    out_depth = gl_FragCoord.z;
}
