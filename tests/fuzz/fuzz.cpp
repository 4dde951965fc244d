#include "tests/support/parsers.h"

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const char* const parser = std::getenv("LACQUER_PARSER");
    if (!parser || !lacquer::contains(lacquer::test::parser_names(), parser))
        throw std::invalid_argument("LACQUER_PARSER must be one of " + lacquer::join(lacquer::test::parser_names()));
    lacquer::test::exercise_parser(parser, {bytes, bytes + size});
    return 0;
}
