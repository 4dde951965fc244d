#pragma once

#include "core/base/text.h"

namespace lacquer::test {

/// Of the formats that Lacquer parses itself.
const Names& parser_names();

/// Takes the text as far as it goes with no GL: parsed, blended, planned and written again. Returns why it was refused,
/// or nothing. Anything else that it throws is a bug.
std::string exercise_parser(std::string_view parser, const std::string& text);

} // namespace lacquer::test
