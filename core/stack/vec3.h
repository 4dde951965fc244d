#pragma once

#include "core/stack/shape.h"

#include <glm/vec3.hpp>

namespace lacquer {

/// Apart from shape.h, so that only the files which calculate with positions read glm.
inline glm::dvec3 to_glm(const Vec3& v) {
    return {v[0], v[1], v[2]};
}

inline Vec3 from_glm(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

} // namespace lacquer
