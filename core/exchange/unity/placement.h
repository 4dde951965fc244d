#pragma once

#include "core/stack/preset.h"

namespace lacquer::unity {

/// How to set up the volume's game object. Unity's axes are glTF's with x turned round, as its importers have it.
std::string placement_of(const Volume& volume, std::size_t index);

} // namespace lacquer::unity
