#pragma once

// The one place that knows which Catch2 this is.
#if CATCH_MAJOR_VERSION >= 3
#include <catch2/catch_all.hpp>

using Catch::Approx;

inline auto Contains(const std::string& part) { // NOLINT(readability-identifier-naming)
    return Catch::Matchers::ContainsSubstring(part);
}
#else
#include <catch2/catch.hpp>

using Catch::Matchers::Contains;
#endif
