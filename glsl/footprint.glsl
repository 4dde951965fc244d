// How much of the pixel at `offset` lies in a box `width` pixels wide round `center`. When a look is scaled up, each
// tap grows into such a box; single taps further apart would show as a lattice.
float box_overlap(float offset, float center, float width) {
    return clamp(0.5 * (width + 1.0) - abs(offset - center), 0.0, 1.0);
}
