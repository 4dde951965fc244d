#undef main

void main() {
#if !ISF_VERTEX_STAGE
    // Real files leave it unwritten on some paths, and divide by zero. A persistent buffer would keep that for ever.
    isf_FragColor = vec4(0.0);
    isf_main();
    isf_FragColor = clamp(mix(isf_FragColor, vec4(0.0), isnan(isf_FragColor)), -3e38, 3e38);
#elif ISF_HAS_MAIN
    isf_main();
#else
    isf_vertShaderInit();
#endif
}
