#pragma once

#include "core/base/diagnostics.h"
#include "core/scene/scene.h"

namespace lacquer {

/// An FBX or an OBJ.
Scene read_with_assimp(const fs::path& file, Diagnostics& diagnostics);

} // namespace lacquer
