#include "tests/support/environment.h"

#include <cstdlib>

namespace lacquer::test {

void set_environment(const char* name, const std::string& value) {
    _putenv_s(name, value.c_str());
}

} // namespace lacquer::test
