#pragma once

#include "core/effect/effect.h"

/// The Interactive Shader Format: a fragment shader that describes itself in JSON, in its first comment.
namespace lacquer {

bool is_isf_file(const fs::path& path);

/// "Motion Blur.fs" is "isf:motion_blur".
std::string isf_id(const fs::path& file);

/// With the vertex shader beside it, if there is one. Throws an Error that names the place in the header.
Effect read_isf(const fs::path& file);

/// From the files' text. `vertex` may be empty.
Effect make_isf_effect(const fs::path& file, const std::string& fragment, const std::string& vertex);

/// Among such an effect's sources: the declarations that both stages start with.
constexpr const char* isf_declarations = "(declarations)";

/// The name among them of the vertex shader of this fragment shader. Its text is empty if there is none.
inline std::string isf_vertex_name(const fs::path& fragment) {
    return fragment.stem().string() + ".vs";
}

} // namespace lacquer
