#include "sharpen.glsl"

// The floor comes after the intensity, so this effect applies its intensity itself.
vec4 apply(ivec2 pixel, Params p) {
    return vec4(sharpen(pixel, read(pixel).rgb, p.intensity, p.halo_floor), 1.0);
}
