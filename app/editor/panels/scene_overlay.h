#pragma once

#include "app/editor/shell/widgets.h"
#include "core/scene/camera.h"

namespace lacquer::editor {

/// Draws in the world's space over one eye's picture.
class SceneOverlay {
public:
    SceneOverlay(const Camera& camera, const ImRect& place, double sideways);

    /// Empty behind the camera.
    [[nodiscard]] std::optional<ImVec2> on_screen(const glm::dvec3& point) const;
    /// How many metres a pixel is there.
    [[nodiscard]] double pixel_metres(const glm::dvec3& point) const;
    /// How far along a line lies its point nearest to the ray through `pointer`. Empty for a line that is seen end on.
    [[nodiscard]] std::optional<double> along(const glm::dvec3& origin, const glm::dvec3& axis, ImVec2 pointer) const;

    void line(const glm::dvec3& from, const glm::dvec3& to, ImU32 ink, float width) const;
    void loop(const std::vector<glm::dvec3>& points, ImU32 ink, float width) const;

    const ImRect picture;

private:
    [[nodiscard]] glm::dvec3 in_view(const glm::dvec3& point) const { return (point - eye_) * axes_; }
    [[nodiscard]] ImVec2 project(const glm::dvec3& seen) const;

    glm::dvec3 eye_;
    glm::dmat3 axes_;
    /// As Lens::pixel_metres().
    std::array<double, 2> pixel_;
};

} // namespace lacquer::editor
