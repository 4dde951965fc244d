#pragma once

#include "core/base/json_reader.h"
#include "core/base/json_writer.h"
#include "core/effect/param.h"

namespace lacquer {

/// Not yet clamped. A file's path is taken relative to `folder`.
Value read_value(const Param& param, const JsonNode& node, const fs::path& folder);

/// A file's path is written relative to `folder`. A blended curve or LUT is {"fade": [{"source", "weight"}]}.
Json value_to_json(const Param& param, const Value& value, const fs::path& folder);

} // namespace lacquer
