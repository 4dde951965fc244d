#pragma once

#include <string>

namespace lacquer::test {

/// Sets a variable for this process and those that it starts. An empty value removes it.
void set_environment(const char* name, const std::string& value);

} // namespace lacquer::test
