#pragma once

#include "core/base/files.h"
#include "core/base/json_reader.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

/// glTF is read through JsonNode, so that every index is checked and every fault names its place in the file.
namespace lacquer::gltf {

/// A file's JSON and the bytes that it points to.
class Document {
public:
    /// It is taken for a GLB by its content.
    explicit Document(const fs::path& file);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const JsonNode& root() const { return root_; }
    /// A list at the top, such as "nodes". Empty if it is absent.
    const std::vector<JsonNode>& list(const std::string& name);
    /// The entry of that list whose index `reference` holds.
    const JsonNode& entry(const std::string& name, const JsonNode& reference);
    /// A buffer view's bytes, with meshopt's compression undone. They last as long as the document.
    std::string_view view(const JsonNode& reference);

private:
    std::string_view buffer(const JsonNode& reference);
    std::string_view slice(const JsonNode& view);

    fs::path folder_;
    std::string bytes_;
    std::string_view binary_chunk_;
    JsonNode root_;
    std::map<std::string, std::vector<JsonNode>> lists_;
    std::map<std::size_t, std::string> buffers_;
    std::map<std::size_t, std::string> decoded_views_;
};

/// A whole number below `count`.
std::size_t index_in(const JsonNode& reference, std::size_t count);
/// A count or an offset, 0 if it is absent.
std::size_t size_or_zero(const JsonNode& object, const std::string& key);
std::optional<JsonNode> extension(const JsonNode& object, const std::string& name);
std::string name_of(const JsonNode& object);

/// Empty unless it is a data: URI.
std::optional<std::string> embedded_bytes(const std::string& uri);
std::string path_of_uri(const std::string& uri);

/// Sets a float, or a vector or matrix of floats, if the object has the key.
template <class Floats>
void read_floats(const JsonNode& object, const std::string& key, Floats& target) {
    const auto node = object.find(key);
    if (!node)
        return;
    if constexpr (std::is_same_v<Floats, float>)
        target = static_cast<float>(node->number());
    else
        std::ranges::copy(node->numbers(sizeof(Floats) / sizeof(float)), glm::value_ptr(target));
}

} // namespace lacquer::gltf
