// Both of down.glsl's passes in one, since a small level costs its dispatch more than its pixels. Each thread filters
// one texel across, and the group's columns are then filtered up from shared memory.
const vec4 weights = vec4(0.19459459, 0.12162162, 0.05405405, 0.01621622);
const int reach = 4;

shared vec4 across[GROUP_HEIGHT][GROUP_WIDTH];

void apply(ivec2 origin, Params p) {
    ivec2 cell = ivec2(gl_LocalInvocationID.xy);
    ivec2 pixel = origin + cell - ivec2(0, reach);
    vec2 uv = uv_of(ivec2(pixel.x, clamp(pixel.y, 0, target_size.y - 1)));
    vec4 sum = 0.22702703 * read_uv(uv);
    for (int i = 0; i < reach; ++i) {
        vec2 offset = vec2(float(2 * i + 2) / float(source_size.x), 0.0);
        sum += weights[i] * (read_uv(uv - offset) + read_uv(uv + offset));
    }
    across[cell.y][cell.x] = sum;
    barrier();
    if (cell.y < reach || cell.y >= GROUP_HEIGHT - reach)
        return;
    sum *= 0.22702703;
    for (int i = 0; i < reach; ++i)
        sum += weights[i] * (across[cell.y - i - 1][cell.x] + across[cell.y + i + 1][cell.x]);
    emit(pixel, sum);
}
