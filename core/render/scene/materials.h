#pragma once

#include "core/gl/uniforms.h"
#include "core/scene/scene.h"

namespace lacquer {

/// A scene's textures on the GPU, and the way that a material reaches glsl/scene/material.glsl.
class Materials {
public:
    /// The scene must outlive it.
    Materials(const Scene& scene, bool is_gpu);

    void bind(const gl::Program& program, const Material& material);

    /// A bit for each MapSlot that any material fills.
    [[nodiscard]] int used_maps() const { return used_maps_; }
    [[nodiscard]] bool any_cut_out() const { return any_cut_out_; }

private:
    GLuint texture_for(const Map& map, bool holds_color);
    GLuint sampler_for(const Map& map);

    const Scene& scene_;
    bool anisotropic_;
    int used_maps_ = 0;
    bool any_cut_out_ = false;
    /// Each is sent when it is first drawn with.
    std::map<std::pair<std::size_t, bool>, gl::Texture> textures_;
    std::map<std::pair<std::array<Wrap, 2>, bool>, gl::Object<GL_SAMPLER>> samplers_;
};

} // namespace lacquer
