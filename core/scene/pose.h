#pragma once

#include "core/scene/scene.h"

namespace lacquer {

/// A primitive where a node has put it.
struct Instance {
    std::size_t primitive = 0;
    glm::mat4 to_world{1};
    /// Its vertices after morphs and skin; empty if it has neither.
    std::vector<Vertex> deformed;
    /// With their boxes in the world.
    std::vector<Piece> pieces;

    /// Metres for each of the mesh's own units, on average.
    [[nodiscard]] float scale() const {
        return (glm::length(to_world[0]) + glm::length(to_world[1]) + glm::length(to_world[2])) / 3;
    }
};

struct PlacedLight {
    Light light;
    glm::vec3 position{0};
    /// The way that it shines.
    glm::vec3 direction{0, -1, 0};
};

/// A scene at one time.
struct Pose {
    std::vector<Instance> instances;
    std::vector<PlacedLight> lights;
    Bounds bounds;
};

/// Skins are worked out here and not in a shader: shadows, culling and the sorting of glass all need the result.
/// Meshes that are transparent, or whose material `made_glass` names, come in their parts.
Pose pose_at(const Scene& scene, const Names& animations, double time, const Names& made_glass = {});

} // namespace lacquer
