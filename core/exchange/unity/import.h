#pragma once

#include "core/exchange/unity/grading_order.h"

namespace lacquer::unity {

/// A volume profile of URP, HDRP or Post Processing Stack v2, as a preset of one global volume. What has no counterpart
/// gets a warning. Textures are looked for in the project round `file`. Throws an Error for any other file.
Preset import_profile(std::string_view text, const fs::path& file, Grading grading, const EffectLibrary& library,
                      Diagnostics& diagnostics);

Preset import_profile(const fs::path& file, Grading grading, const EffectLibrary& library, Diagnostics& diagnostics);

} // namespace lacquer::unity
