// How effects read the parameters that are textures.

// An image, repeated past 0..1, and filtered for being `extent` pixels large in the picture.
vec4 read_image(sampler2D image, vec2 uv, vec2 extent) {
    vec2 size = vec2(textureSize(image, 0));
    // The first repeat does not wrap round into its own far edge.
    if (uv == clamp(uv, 0.0, 1.0))
        uv = clamp(uv, 0.5 / min(size, extent), 1.0 - 0.5 / min(size, extent));
    return textureLod(image, uv, log2(max(size.x / extent.x, size.y / extent.y)));
}

// A gradient's sRGB colour. Filtered here, since a GPU's own weights have only 8 bits.
vec3 read_gradient(sampler2D table, float position) {
    int steps = textureSize(table, 0).x - 1;
    float scaled = (position > 0.0 ? min(position, 1.0) : 0.0) * float(steps);
    int first = int(scaled);
    return mix(texelFetch(table, ivec2(first, 0), 0).rgb, texelFetch(table, ivec2(min(first + 1, steps), 0), 0).rgb,
               scaled - float(first));
}

float read_curve(sampler2D table, float time) {
    return read_gradient(table, time).r;
}

// As core/image/lut.h describes it. `share` is how much of it shows beside the identity.
struct Lut {
    sampler3D cube;
    sampler2D shaper;
    float top;
    float share;
};

vec3 read_lut(Lut lut, vec3 color) {
    color = clamp(color, 0.0, lut.top);
    vec3 position = color;
    if (textureSize(lut.shaper, 0).x > 1) {
        vec3 entry = sqrt(color / lut.top);
        position = vec3(read_gradient(lut.shaper, entry.r).r, read_gradient(lut.shaper, entry.g).g,
                        read_gradient(lut.shaper, entry.b).b);
    }
    float side = float(textureSize(lut.cube, 0).x);
    return mix(color, textureLod(lut.cube, (position * (side - 1.0) + 0.5) / side, 0.0).rgb, lut.share);
}
