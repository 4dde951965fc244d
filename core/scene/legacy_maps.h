#pragma once

#include "core/scene/scene.h"

/// Maps as OBJ and FBX have them, brought to glTF's terms.
namespace lacquer {

/// Makes an opacity map, in grey or in its own alpha, the alpha of the material's base colour. The material is cut
/// out, unless the map is mostly soft.
void take_opacity_map(Scene& scene, Material& material, std::size_t texture);

/// Exporters put both normal maps and heights in the slot for a bump map.
bool looks_like_normals(const Texels& texels);

} // namespace lacquer
