#pragma once

#include <cstddef>

namespace lacquer {

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Size&) const = default;
};

inline int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

/// How each channel of a picture or a render target is stored.
enum class Precision { half, full };

} // namespace lacquer
