// The arithmetic of sliding.glsl's pairs: ten operations each, where the textbook takes twenty.
//
// Of a pair a and b, with b the winner of a tie, a is nearer the centre c where |b|^2 - |a|^2 + 2c.(a - b) > 0. The sum
// then gains b, and a - b more if a wins. The b's need no choice, so they are summed for the first row alone; each
// later row's sum differs from the last by what enters and leaves its window.

// Makes any lead at least 1, so that the last multiply-add's own clamp gives 0 or 1.
const float lead_scale = exp2(48.0);

vec4 right[ROWS];
vec4 left[ROWS];
vec3 centers[ROWS];
vec3 sums[ROWS];
// Of the b's: the first row's sum, and then each row's less the last.
vec3 bases[ROWS];

// With its squared length, or with -1 if it is hidden.
vec4 measured(vec4 texel) {
    return vec4(texel.rgb, OPAQUE != 0 || texel.a > 0.0 ? dot(lead_scale * texel.rgb, texel.rgb) : -1.0);
}

void start_row(int row, vec3 center) {
    sums[row] = centers[row] = center;
    bases[row] = vec3(0.0);
}

void add_pair(int row, vec4 a, vec4 b) {
    vec3 k = 2.0 * lead_scale * centers[row];
    vec3 change = a.rgb - b.rgb;
    // A lead that is only rounding does not break a tie.
    float lead = fma(b.w, 1.0 - exp2(-21.0), -a.w);
    float wins = clamp(fma(change.b, k.b, fma(change.g, k.g, fma(change.r, k.r, lead))), 0.0, 1.0);
#if OPAQUE
    sums[row] += wins * change;
    if (row == 0)
        bases[0] += b.rgb;
#else
    // A hidden pixel reads as the centre, which is then the nearer.
    sums[row] += min(a.w, b.w) < 0.0 ? centers[row] : wins > 0.0 ? a.rgb : b.rgb;
#endif
}

void add_pairs(bool right_wins_ties) {
    for (int row = 0; row < ROWS; ++row)
        add_pair(row, right_wins_ties ? left[row] : right[row], right_wins_ties ? right[row] : left[row]);
}

// With a side of -1 before a run of steps, and of 1 after it.
void mark_run(bool right_wins_ties, float side) {
#if OPAQUE
    for (int row = 1; row < ROWS; ++row)
        bases[row] += side * (right_wins_ties ? right[row].rgb : -left[row - 1].rgb);
#endif
}

// For each row in turn, from the first.
vec3 next_sum(int row) {
    if (row > 0)
        bases[row] += bases[row - 1];
    return sums[row] + bases[row];
}
