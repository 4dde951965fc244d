// Integers only, so that every GPU agrees. The constants are those of MurmurHash3's finaliser.
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

// Uniform in [0, 1): one value for each cell and seed.
float white_noise(ivec2 cell, uvec2 seed) {
    uint stream = hash(hash(seed.x + 0x9e3779b9u) ^ seed.y);
    uint bits = hash(hash(uint(cell.x) + (uint(cell.y) << 16)) ^ stream);
    return float(bits >> 8) / 16777216.0;
}
