#pragma once

#include "core/base/text.h"

namespace lacquer::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// Returns the built program, or the one that the variable LACQUER_PROGRAM names.
std::string lacquer_program();

/// Runs the built program. Each entry of `environment` has the form "NAME=value".
Outcome run_lacquer(const Names& arguments, const Names& environment = {});

} // namespace lacquer::test
