#pragma once

#include "core/scene/settings.h"

namespace lacquer {

/// Light from every direction, by longitude and latitude. Row 0 looks down, and the middle column toward -z.
struct Panorama {
    Size size;
    std::vector<glm::vec3> texels;
};

/// A sky made ready for lighting.
struct Environment {
    Panorama background;
    /// Each half the size of the last, and blurred for a roughness that rises evenly from 0 to 1.
    std::vector<Panorama> reflections;
    /// What a white matte surface reflects, as the weights of 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy.
    std::array<glm::vec3, 9> ambient{};
};

/// Throws an Error if its panorama cannot be read.
Environment bake_environment(const Sky& sky);

} // namespace lacquer
