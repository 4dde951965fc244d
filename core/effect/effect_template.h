#pragma once

#include "core/base/files.h"

namespace lacquer {

/// Makes the folder, with a working effect in it, and returns its shader's path. Throws an Error if the folder is
/// there and holds anything.
fs::path write_effect_template(const fs::path& folder);

} // namespace lacquer
