#pragma once

#include "core/effect/library.h"
#include "core/stack/preset.h"
#include "tests/support/random.h"

namespace lacquer::test {

Effect custom_effect(const std::string& name, const std::string& manifest, std::map<std::string, std::string> shaders);

/// The built-in effects, with test:gain, test:lift and test:invert, which are per-pixel, and test:types, which has a
/// parameter of every type.
const EffectLibrary& library();

/// Throws if the text has a fault.
Preset parse_preset(std::string_view json, const EffectLibrary& effects = library());
/// One global volume with these overrides.
Preset look(std::string_view overrides, const EffectLibrary& effects = library());
Preset random_preset(Random& random);

std::string all_messages(const Diagnostics& diagnostics);

} // namespace lacquer::test
