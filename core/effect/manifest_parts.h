#pragma once

#include "core/base/json_reader.h"
#include "core/effect/effect.h"

/// What manifest.cpp shares with the readers of a manifest's parts.
namespace lacquer::manifest {

/// A string in snake_case.
std::string read_name(const JsonNode& node);

/// `text` stands at `place`, which a fault names.
Expression parse_expression(const JsonNode& place, std::string_view text, const Scope& scope);
/// From a number, a bool or a string.
Expression read_expression(const JsonNode& node, const Scope& scope);

void read_params(Effect& effect, const JsonNode& list, const fs::path& folder);

/// All that is worked out for each frame: `let`, `mix`, `passes` and `tuned`. The parameters must have been read.
void read_passes(Effect& effect, const JsonNode& root);

} // namespace lacquer::manifest
