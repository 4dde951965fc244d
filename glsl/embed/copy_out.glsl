// Copies the result into the host's texture.
layout(binding = 0) uniform sampler2DArray u_result;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = texelFetch(u_result, ivec3(gl_FragCoord.xy, 0), 0);
}
