#pragma once

#include "core/base/json_reader.h"
#include "core/base/json_writer.h"
#include "core/effect/param.h"

namespace lacquer {

/// Absolute, from a path that is relative to `folder`. Null gives an empty one.
fs::path read_path(const JsonNode& node, const fs::path& folder);
Json path_to_json(const fs::path& path, const fs::path& folder);

/// Not yet clamped. A file's path is taken relative to `folder`.
Value read_value(const Param& param, const JsonNode& node, const fs::path& folder);

/// A file's path is written relative to `folder`. A blended curve or LUT is {"fade": [{"source", "weight"}]}.
Json value_to_json(const Param& param, const Value& value, const fs::path& folder);

} // namespace lacquer
