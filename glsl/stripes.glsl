// How much of a pixel is covered by stripes that lie on the whole numbers and are `duty` wide. The pixel is `footprint`
// wide, so stripes too fine to draw fade to their mean, with no moire.
float stripes(float position, float duty, float footprint) {
    vec2 ends = fract(position + 0.5 * duty) + vec2(-0.5, 0.5) * footprint;
    vec2 covered = floor(ends) * duty + min(fract(ends), duty);
    return mix((covered.y - covered.x) / footprint, duty, smoothstep(0.4, 0.7, footprint));
}
