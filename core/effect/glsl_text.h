#pragma once

#include "core/effect/effect.h"

namespace lacquer {

/// The file that a line of GLSL includes, if it does.
std::optional<std::string> included_name(std::string_view line);

/// A parameter's name within Params: its own, with an underscore after it if GLSL keeps that word.
std::string member_name(const std::string& param);

struct GlslFile {
    /// As messages name it.
    std::string path;
    std::string_view text;
    /// Null for a file of glsl/, which cannot include an effect's.
    const Effect* owner = nullptr;
};

/// In the effect's folder, else in glsl/.
std::optional<GlslFile> find_glsl(const std::string& name, const Effect* effect);

/// The functions, variables, types and macros that the effect's last passes declare, each with its file. Two effects
/// that declare one name in different files cannot share a shader.
std::map<std::string, std::string> declared_globals(const Effect& effect);

} // namespace lacquer
