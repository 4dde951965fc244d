#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace lacquer {

/// Bad input or a failure of the machine, in words meant for the user. A bug asserts instead.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

} // namespace lacquer
