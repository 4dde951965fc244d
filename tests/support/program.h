#pragma once

#include "core/base/text.h"

namespace lacquer::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs the built program. `environment` holds words such as "NAME=value".
Outcome run_lacquer(const Names& arguments, const Names& environment = {});

} // namespace lacquer::test
