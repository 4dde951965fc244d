// A sample becomes out_color + out_behind * what it held, so that glass can tint each channel by itself.
layout(location = 0, index = 0) out vec4 out_color;
layout(location = 0, index = 1) out vec4 out_behind;
layout(binding = 14) uniform sampler2DArray u_cover; // The clip depth of a piece of glass, or below 0.

void write_fragment(vec3 color, vec3 behind, float alpha) {
    float clear = through_fog(u_orthographic_view == vec3(0.0) ? length(v.from_eye) : -dot(v.from_eye, u_orthographic_view));
    float opacity = material.blends ? clamp(alpha, 0.0, 1.0) : 1.0;
    color = (color * clear + u_fog_color * (1.0 - clear)) * opacity;
    out_color = round_to_half(vec4(mix(color, vec3(0.0), isnan(color)), 1.0));
    out_behind = vec4(mix(vec3(1.0), behind * clear, opacity), 0.0);
#if CUTS_OUT
    // A cut-out's edge covers as many samples as its share of the pixel.
    float covered = clamp((alpha - material.alpha_cutoff + 1e-6) / max(fwidth(alpha), 1e-6) + 0.5, 0.0, 1.0);
    int samples = int(round(covered * float(SAMPLES)));
    if (samples == 0)
        discard;
#if SAMPLES > 1
    gl_SampleMask[0] = (1 << samples) - 1;
#endif
#endif
#if BEHIND_COVER
    if (gl_FragCoord.z >= texelFetch(u_cover, ivec3(gl_FragCoord.xy, v.eye), 0).r)
        discard;
#endif
}
