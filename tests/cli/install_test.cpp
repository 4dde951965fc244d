#include "tests/cli/workbench.h"

#include <algorithm>

namespace lacquer::test {

TEST_CASE_METHOD(Workbench, "the example builds against the installed package, and runs a look") {
    const std::string source = LACQUER_SOURCE "/examples/embed";
    CHECK(std::ranges::count(read_text(source + "/main.cpp"), '\n') < 100);
    program({"cmake", "--install", LACQUER_BUILD, "--prefix", *this / "prefix"});
    CHECK(contents("prefix/include/lacquer").size() == 1);
    program({"cmake", "-S", source, "-B", *this / "build", "-GNinja", "-DCMAKE_PREFIX_PATH=" + *this / "prefix",
             "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror " LACQUER_HOST_FLAGS});
    program({"cmake", "--build", *this / "build"});

    const auto top_left_red = [&](const std::string& look) {
        program({*this / "build/embed", look, *this / "out.ppm"});
        return static_cast<unsigned char>(read_text(*this / "out.ppm").at(15));
    };
    // The far wall is 40 m away, so half of it is left.
    CHECK(top_left_red(write_look("")) == Approx(76.5).margin(0.5));
    CHECK(top_left_red(write_look(R"("fog": {"intensity": 1, "color": [0, 0, 0], "density": 0.01733})")) ==
          Approx(54).margin(1));
    CHECK(top_left_red("noir") < 40);
}

} // namespace lacquer::test
