#pragma once

#include "core/base/json_writer.h"
#include "core/effect/library.h"

namespace lacquer {

/// A JSON Schema (draft 7) of presets that use these effects, for text editors to check and complete them by.
Json preset_schema(const EffectLibrary& library);

} // namespace lacquer
