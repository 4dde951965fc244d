// The arithmetic of sliding.glsl's pairs: ten operations each, where the textbook takes twenty.
//
// Of a pair a and b, with b the winner of a tie, a is nearer the centre c where |b|^2 - |a|^2 + 2c.(a - b) > 0. The sum
// then gains b, and a - b more if a wins. The b's need no choice, so they are summed for the first row alone; each
// later row's sum differs from the last by what enters and leaves its window. That is the `quick` way. The other adds
// the winner alone.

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

void add_pair(int row, vec4 a, vec4 b, bool quick) {
    vec3 k = 2.0 * lead_scale * centers[row];
    vec3 change = a.rgb - b.rgb;
    float wins = clamp(fma(change.b, k.b, fma(change.g, k.g, fma(change.r, k.r, b.w - a.w))), 0.0, 1.0);
    if (quick) {
        sums[row] += wins * change;
        if (row == 0)
            bases[0] += b.rgb;
    } else {
        // A hidden pixel reads as the centre, which is then the nearer.
        sums[row] += OPAQUE == 0 && min(a.w, b.w) < 0.0 ? centers[row] : wins > 0.0 ? a.rgb : b.rgb;
    }
}

void add_pairs(bool right_wins_ties, bool quick) {
    for (int row = 0; row < ROWS; ++row)
        add_pair(row, right_wins_ties ? left[row] : right[row], right_wins_ties ? right[row] : left[row], quick);
}

// With a side of -1 before a quick run of steps, and of 1 after it.
void mark_run(bool right_wins_ties, float side) {
    for (int row = 1; row < ROWS; ++row)
        bases[row] += side * (right_wins_ties ? right[row].rgb : -left[row - 1].rgb);
}

// Ends the quick way. False if a bright light that was added and taken away again has cost the sums their precision.
bool add_bases(float count) {
    vec3 base = vec3(0.0);
    vec3 largest = vec3(0.0);
    bool is_precise = true;
    for (int row = 0; row < ROWS; ++row) {
        base += bases[row];
        largest = max(largest, abs(base));
        sums[row] += base;
        is_precise = is_precise && all(lessThan(largest, 64.0 * abs(sums[row]) + 2.0 * count));
    }
    return is_precise;
}
