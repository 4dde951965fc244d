#pragma once

#include "core/base/size.h"
#include "core/scene/geometry.h"
#include "core/stack/shape.h"

#include <optional>

namespace lacquer {

constexpr double eye_distance_m = 0.064;

/// Its width follows the picture's shape.
struct Lens {
    float fov_y = glm::quarter_pi<float>();
    /// How many metres an orthographic lens sees from bottom to top.
    std::optional<float> orthographic_height;
    /// 0 for as near as the scene's size allows.
    float near = 0;
    float far = std::numeric_limits<float>::infinity();

    /// A pixel at depth d is [0] + [1] * d metres high.
    [[nodiscard]] std::array<double, 2> pixel_metres(int rows) const;
    bool operator==(const Lens&) const = default;
};

/// It looks along its own -z.
struct Camera {
    glm::dvec3 position{0};
    glm::quat orientation{1, 0, 0, 0};
    Lens lens;

    [[nodiscard]] glm::vec3 right() const { return orientation * glm::vec3(1, 0, 0); }
    [[nodiscard]] glm::vec3 up() const { return orientation * glm::vec3(0, 1, 0); }
    [[nodiscard]] glm::vec3 forward() const { return orientation * glm::vec3(0, 0, -1); }
    [[nodiscard]] Vec3 place() const { return {position.x, position.y, position.z}; }
    bool operator==(const Camera&) const = default;
};

/// Level, as far as the direction allows.
glm::quat looking_along(const glm::vec3& direction);

/// Moves the camera, without turning it, until all of `bounds` is just in view.
Camera framing(Camera camera, const Bounds& bounds, Size picture);

/// What one eye sees. Clip depth runs from 1 at the near plane to 0 at the far one, which spreads a float's
/// precision evenly.
struct EyeView {
    glm::vec3 position;
    glm::mat4 to_view;
    glm::mat4 projection;
    glm::mat4 to_clip;

    [[nodiscard]] bool is_orthographic() const { return projection[3][3] == 1; }
};

/// `sideways` is the eye's distance to the camera's right.
EyeView eye_view(const Camera& camera, Size picture, const Bounds& scene, double sideways = 0);

} // namespace lacquer
