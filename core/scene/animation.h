#pragma once

#include "core/scene/scene.h"

namespace lacquer {

/// The animations of these names. With no name: the first, and each later one that moves only nodes that those before
/// it leave alone, since some exporters write one for each object and others one for each alternative.
std::vector<const Animation*> playing_animations(const Scene& scene, const Names& names);

/// Of those. 0 if there are none.
double longest_animation_s(const Scene& scene, const Names& names);

/// Where the nodes are at one time.
struct NodeStates {
    std::vector<glm::mat4> to_world;
    std::vector<std::vector<float>> morph_weights;
};

/// Each animation loops over its own length.
NodeStates animate(const Scene& scene, const Names& animations, double time);

} // namespace lacquer
