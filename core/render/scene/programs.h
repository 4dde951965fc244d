#pragma once

#include "core/gl/uniforms.h"

#include <map>

namespace lacquer {

/// The programs of glsl/scene/, each built when a frame first needs it.
class ScenePrograms {
public:
    /// How its file is run.
    enum class Form { surface, full_screen, compute };
    using Defines = std::map<std::string, int>;

    const gl::Program& get(Form form, const std::string& file, int layers, const Defines& defines = {});

private:
    std::map<std::tuple<std::string, int, Defines>, gl::Program> programs_;
};

} // namespace lacquer
