#include "tests/support/environment.h"

#include <cstdlib>

namespace lacquer::test {

void set_environment(const char* name, const std::string& value) {
    value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
}

} // namespace lacquer::test
