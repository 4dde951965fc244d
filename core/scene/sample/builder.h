#pragma once

#include "core/scene/noise.h"
#include "core/scene/scene.h"

#include <functional>
#include <utility>

namespace lacquer::sample {

/// Puts meshes together from simple shapes, one primitive for each material.
class Builder {
public:
    /// Where the shapes that follow are put, and what multiplies their colour.
    glm::mat4 place{1};
    glm::vec3 tint{1};

    /// Counter-clockwise from its bottom left. It is cut into cells for the shading, and textured by the metre.
    void quad(std::size_t material, const std::array<glm::vec3, 4>& corners, float cell_m = 0.5F);
    void box(std::size_t material, const glm::vec3& min, const glm::vec3& max);
    /// Turns points of (radius, height), listed from the bottom up, about the vertical through `foot`.
    void lathe(std::size_t material, const glm::vec3& foot, const std::vector<glm::vec2>& profile, int sides = 16);
    void rod(std::size_t material, const glm::vec3& from, const glm::vec3& to, float from_radius, float to_radius);
    /// The whole texture on a rectangle, from its middle to its right and top. It is lit as if it faced `normal`.
    void card(std::size_t material, const glm::vec3& middle, const glm::vec3& right, const glm::vec3& up,
              const glm::vec3& normal);

    /// Something that darkens the quads near it. Every box does.
    void shade(const glm::vec3& min, const glm::vec3& max);

    /// The same numbers on every run.
    float random(float least = 0, float most = 1) { return glm::mix(least, most, hashed(++draws_)); }
    glm::vec3 random_direction();

    /// Moves what has been built into the scene, under a new node, whose position it returns.
    std::size_t finish(Scene& scene, Node node);

private:
    void add_grid(std::size_t material, int columns, int rows, const std::function<Vertex(int, int)>& vertex_at);
    [[nodiscard]] float openness(const Vertex& vertex) const;

    std::map<std::size_t, Primitive> primitives_;
    std::set<std::size_t> shaded_materials_;
    std::vector<Bounds> occluders_;
    std::uint32_t draws_ = 0;
};

inline glm::mat4 placed_at(const glm::vec3& position, float degrees = 0) {
    return glm::rotate(glm::translate(glm::mat4(1), position), glm::radians(degrees), {0, 1, 0});
}

} // namespace lacquer::sample
