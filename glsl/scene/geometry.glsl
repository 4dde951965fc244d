// The depth and normals that effects read. Normal maps are left out, so that outlines follow the shapes.
#include "scene/material.glsl"

uniform mat3 u_to_view;

layout(location = 0) out float out_depth;
layout(location = 1) out vec4 out_normal;

void main() {
    out_depth = -(u_to_view * v.from_eye).z;
    out_normal = vec4(u_to_view * smooth_normal(face_normal()), 1.0);
#if CUTS_OUT
    if (base_color().a < material.alpha_cutoff)
        discard;
#endif
}
