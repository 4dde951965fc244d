#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace lacquer {

/// A file of effects/, glsl/, presets/ or assets/, compiled into the library.
struct Resource {
    std::string_view path;
    std::string_view text;
};

/// Sorted by path. The build generates its definition.
std::span<const Resource> all_resources();

inline std::optional<std::string_view> find_resource(std::string_view path) {
    for (const Resource& resource : all_resources())
        if (resource.path == path)
            return resource.text;
    return std::nullopt;
}

} // namespace lacquer
