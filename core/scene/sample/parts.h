#pragma once

#include "core/scene/sample/builder.h"

/// The courtyard's parts, each kind in a file of its own. Its fountain stands at the origin, and the arcade to -z.
namespace lacquer::sample {

/// Positions among the scene's materials.
enum Stuff : std::size_t {
    paving,
    plaster,
    stone,
    roof_tiles,
    wood,
    paint,
    iron,
    clay,
    water,
    bark,
    leaves,
    blossom,
    lit_window,
    paper,
    stained_glass,
    frosted_glass,
    glow,
    stuff_count
};

void add_materials(Scene& scene);
void add_buildings(Builder& builder);
void add_plants(Builder& builder);
void add_furniture(Builder& builder);
/// As nodes of their own, with their lights and their animation.
void add_lanterns(Scene& scene);

} // namespace lacquer::sample
