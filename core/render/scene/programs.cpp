#include "core/render/scene/programs.h"

namespace lacquer {
namespace {

ShaderSource source_of(const std::string& file, const ScenePrograms::Defines& defines, std::string_view preamble = "") {
    ShaderSource source;
    for (const auto& [name, value] : defines)
        source.define(name, value);
    source.append(preamble);
    source.include("scene/" + file);
    return source;
}

std::vector<gl::ShaderStage> stages_of(ScenePrograms::Form form, const std::string& file, bool layered,
                                       const ScenePrograms::Defines& defines) {
    if (form == ScenePrograms::Form::compute)
        return {{GL_COMPUTE_SHADER, source_of(file, defines)}};
    if (form == ScenePrograms::Form::full_screen)
        return gl::full_screen_stages(
            source_of(file, defines, layered ? "#define DRAWN_EYE gl_Layer" : "#define DRAWN_EYE 0"), layered);

    const bool vertex_picks_layer = layered && GLAD_GL_ARB_shader_viewport_layer_array;
    std::vector<gl::ShaderStage> stages{
        {GL_VERTEX_SHADER, source_of("vertex.glsl", {{"VERTEX_PICKS_LAYER", vertex_picks_layer}})}};
    if (layered && !vertex_picks_layer)
        stages.push_back({GL_GEOMETRY_SHADER, source_of("pick_layer.glsl", {})});
    stages.push_back({GL_FRAGMENT_SHADER, source_of(file, defines)});
    return stages;
}

} // namespace

const gl::Program& ScenePrograms::get(Form form, const std::string& file, int layers, const Defines& defines) {
    const std::tuple key(file, layers, defines);
    if (!programs_.contains(key))
        programs_.try_emplace(key, file, stages_of(form, file, layers > 1, defines));
    return programs_.at(key);
}

} // namespace lacquer
