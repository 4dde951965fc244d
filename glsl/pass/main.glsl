#ifdef primary_apply
float coverage(ivec2 pixel) {
    return u_stage0_mix * read_mask(pixel);
}
#endif

#if !KERNEL
void run_pixel(ivec2 pixel) {
    own_pixel = pixel;
#ifdef primary_apply
    emit(pixel, primary_apply(pixel, u_stage0));
#else
#ifdef LACQUER_READ_IN_PLACE
    vec4 texel = LACQUER_READ_IN_PLACE(pixel);
#else
    vec4 texel = fetch(u_source, pixel, frame.size);
#endif
    emit(pixel, vec4(texel.rgb, OPAQUE != 0 ? 1.0 : texel.a));
#endif
}
#endif

void main() {
#if KERNEL
    primary_apply(ivec2(gl_WorkGroupID.xy) * tile_size + ivec2(0, u_first_row), u_stage0);
#elif COMPUTE
    int first_row = u_first_row + int(gl_WorkGroupID.y) * ROWS_PER_THREAD * GROUP_HEIGHT + int(gl_LocalInvocationID.y);
    for (int i = 0; i < ROWS_PER_THREAD; ++i)
        run_pixel(ivec2(gl_GlobalInvocationID.x, first_row + i * GROUP_HEIGHT));
#else
    run_pixel(ivec2(gl_FragCoord.xy));
#endif
}
