// A grab is a pyramid of weighted colour: light times its weight, and the weight, which is 0 for what was cut away.
layout(binding = 10) uniform sampler2DArray u_grab;
layout(binding = 11) uniform sampler2DArray u_guard; // The nearest clip depth that went into each texel.
uniform ivec4 u_grab_region; // At level 0. Beyond it lies whatever an earlier grab left.
uniform int u_grab_halvings;

ivec4 region_at(int level) {
    return (u_grab_region + ivec4(0, 0, ivec2((1 << level) - 1))) >> level;
}

bool is_within(ivec4 region, ivec2 texel) {
    return all(greaterThanEqual(texel, region.xy)) && all(lessThan(texel, region.zw));
}
