#include "footprint.glsl"

const float weights[7] = float[](0.05, 0.10, 0.15, 0.40, 0.15, 0.10, 0.05);
