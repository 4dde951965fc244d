#include "core/render/pass_uniforms.h"

#include "core/effect/glsl_text.h"
#include "core/plan/pass_shader.h"

#include <algorithm>
#include <bit>

namespace lacquer {
namespace {

void set_stage(const gl::Program& program, const Stage& stage, std::size_t index) {
    const std::string name = stage_uniform(index);
    glUniform1f(program.location(name + "_mix"), static_cast<float>(stage.mix));
    for (const Uniform& uniform : stage.uniforms) {
        if (uniform.texture)
            continue;
        const GLint location = program.location(name + "." + member_name(uniform.name));
        if (uniform.type == ParamType::integer || uniform.type == ParamType::boolean ||
            uniform.type == ParamType::choice) {
            glUniform1i(location, static_cast<int>(uniform.value[0]));
            continue;
        }
        std::array<float, 4> floats{};
        std::ranges::copy(uniform.value, floats.begin());
        const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        setters.at(component_count(uniform.type) - 1)(location, 1, floats.data());
    }
}

} // namespace

void set_uniforms(const gl::Program& program, const Pass& pass, const FrameInfo& frame, Size source_size) {
    glUniform2i(program.location("frame.size"), frame.size.width, frame.size.height);
    glUniform1f(program.location("frame.scale"), static_cast<float>(frame.pixel_scale));
    // All 64 bits of the time, so that frames still differ after days.
    const auto time_bits = std::bit_cast<std::uint64_t>(frame.time + 0.0);
    glUniform2ui(program.location("frame.seed"), static_cast<GLuint>(time_bits), static_cast<GLuint>(time_bits >> 32));
    glUniform1i(program.location("frame.has_depth"), frame.has_depth);
    glUniform1i(program.location("frame.has_normals"), frame.has_normals);
    glUniform2f(program.location("frame.pixel_metres"), static_cast<float>(frame.pixel_metres[0]),
                static_cast<float>(frame.pixel_metres[1]));
    const FrameView view = frame.view.value_or(FrameView{});
    glUniform1i(program.location("frame.is_scene"), frame.view.has_value());
    glUniformMatrix4fv(program.location("frame.to_world"), 1, GL_FALSE, view.to_world.data());
    glUniformMatrix4fv(program.location("frame.to_previous"), 1, GL_FALSE, view.to_previous.data());
    glUniform3fv(program.location("frame.toward_sun"), 1, view.toward_sun.data());
    glUniform2i(program.location("source_size"), source_size.width, source_size.height);
    glUniform2i(program.location("target_size"), pass.target.size.width, pass.target.size.height);
    glUniform2i(program.location("tile_size"), pass.tile.width, pass.tile.height);
    if (pass.host)
        set_stage(program, *pass.host, 0);
    for (std::size_t i = 0; i < pass.fused.size(); ++i)
        set_stage(program, pass.fused[i], i + 1);
}

void bind_params(const gl::Program& program, const Pass& pass, GLuint first_unit, ParamTextures& textures) {
    GLuint unit = first_unit;
    const auto bind = [&](const std::string& name, const gl::Texture& texture) {
        glUniform1i(program.location(name), static_cast<GLint>(unit));
        glBindTextureUnit(unit++, texture.id());
    };
    std::size_t index = pass.host ? 0 : 1;
    for (const Stage* stage : pass.stages()) {
        const std::string prefix = stage_uniform(index++) + ".";
        for (const Uniform& uniform : stage->uniforms) {
            if (!uniform.texture)
                continue;
            const std::string name = prefix + member_name(uniform.name);
            const ParamTextures::Made& made = textures.get(*uniform.texture);
            if (uniform.type != ParamType::lut) {
                bind(name, made.texture);
                continue;
            }
            bind(name + ".cube", made.texture);
            bind(name + ".shaper", made.shaper);
            glUniform1f(program.location(name + ".top"), made.top);
            glUniform1f(program.location(name + ".share"), static_cast<float>(uniform.value[0]));
        }
    }
}

} // namespace lacquer
