// What a surface's vertices hand to its fragments, in the world's axes. `moved` leads to where it was a frame ago.
#define VARYINGS Varyings { \
    vec3 from_eye; \
    vec3 normal; \
    vec4 tangent; \
    vec4 uvs; \
    vec4 color; \
    vec3 moved; \
    flat int eye; \
}
