#pragma once

#include <array>
#include <variant>

namespace lacquer {

/// Metres, right-handed, y up.
using Vec3 = std::array<double, 3>;

struct Global {
    bool operator==(const Global&) const = default;
};

struct Box {
    Vec3 center{};
    /// The full extent.
    Vec3 size{1, 1, 1};
    /// About the world's x, then y, then z.
    Vec3 rotation_degrees{};

    bool operator==(const Box&) const = default;
};

struct Sphere {
    Vec3 center{};
    double radius = 1;

    bool operator==(const Sphere&) const = default;
};

using Shape = std::variant<Global, Box, Sphere>;

/// From the shape's surface, and 0 inside it.
double distance_to(const Shape& shape, const Vec3& position);

} // namespace lacquer
