// The effect's input, from encode_pass.glsl where the manifest says ENCODED.
vec3 picture_at(vec2 uv) {
#ifdef ENCODED
    return read_encoded_uv(uv).rgb;
#else
    return read_input_uv(uv).rgb;
#endif
}
