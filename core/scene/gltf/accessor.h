#pragma once

#include "core/scene/gltf/document.h"

#include <cstdint>

namespace lacquer::gltf {

/// An accessor's elements, as finite floats.
struct Elements {
    std::size_t width = 1;
    std::vector<float> values;

    [[nodiscard]] std::size_t count() const { return values.size() / width; }

    /// Components that the element lacks are left as they are.
    template <class Floats>
    void copy(std::size_t element, Floats& target) const {
        std::copy_n(&values[element * width], std::min(width, sizeof(Floats) / sizeof(float)), glm::value_ptr(target));
    }
};

Elements read_accessor(Document& document, const JsonNode& reference);
std::vector<std::uint32_t> read_indices(Document& document, const JsonNode& reference);

/// Brings values as they were stored to what they stand for: integers to 0..1 or -1..1 if the accessor says so.
void interpret(Elements& elements, const JsonNode& accessor);

/// A primitive's data by attribute name, however it was stored.
struct MeshData {
    std::map<std::string, Elements> attributes;
    std::optional<std::vector<std::uint32_t>> indices;
};

/// `settings` is the primitive's KHR_draco_mesh_compression. The values are as they were stored.
MeshData decode_draco(Document& document, const JsonNode& settings);

} // namespace lacquer::gltf
