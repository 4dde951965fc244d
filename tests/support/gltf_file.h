#pragma once

#include "core/scene/scene.h"
#include "tests/support/fixtures.h"

namespace lacquer::test {

/// A glTF file in the making. Its JSON is given as text, without the outer braces.
class GltfFile {
public:
    /// Appends to a list at the top, such as "nodes". Returns the index.
    int add(const std::string& list, const std::string& members);
    int add_view(std::string_view view);
    int add_floats(const std::vector<float>& values, int width);
    /// Returns the texture's index.
    int add_texture(const Image& image);

    /// A mesh of one primitive, in a node of its own. Returns the node's index.
    int add_object(const std::string& primitive, const std::string& material, const std::string& node = "");
    /// Facing +z, with positions and coordinates alone.
    int add_quad(glm::vec3 center, glm::vec2 half, const std::string& material, const std::string& node = "");
    /// With positions alone.
    int add_cube(glm::vec3 center, float half, const std::string& material);

    [[nodiscard]] std::string json(const std::string& buffer_uri) const;
    [[nodiscard]] std::string glb() const;
    /// By way of a file.
    [[nodiscard]] std::shared_ptr<const Scene> load() const;

    std::string top = R"("asset": {"version": "2.0"})";
    std::string bytes;

private:
    std::map<std::string, Names> lists_;
};

/// Materials. A matte one reflects nothing but its own colour, and so does this glass.
std::string unlit(glm::vec3 color, float alpha = 1);
std::string matte(glm::vec3 color, const std::string& more = "");
std::string glass(glm::vec3 color, float roughness, float thickness = 0);

} // namespace lacquer::test
