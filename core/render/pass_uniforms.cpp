#include "core/render/pass_uniforms.h"

#include "core/effect/glsl_text.h"
#include "core/plan/pass_shader.h"

#include <algorithm>
#include <bit>

namespace lacquer {
namespace {

/// Every pass of one program sets the same uniforms in the same order, so they are found by their turn. A pass of a
/// pyramid takes the GPU less time than looking them up by name would.
class Setter {
public:
    explicit Setter(const gl::Program& program) : program_(program) {}

    template <class Name, class Function, class... Values>
    void operator()(const Name& name, Function gl_set, Values... values) {
        const GLint location = program_.location_at(turn_++, [&]() -> std::string {
            if constexpr (std::is_invocable_v<Name>)
                return name();
            else
                return name;
        });
        if (location >= 0)
            gl_set(location, values...);
    }

private:
    const gl::Program& program_;
    std::size_t turn_ = 0;
};

void set_stage(Setter& set, const Stage& stage, std::size_t index) {
    set([&] { return stage_uniform(index) + "_mix"; }, glUniform1f, static_cast<float>(stage.mix));
    for (const Uniform& uniform : stage.uniforms) {
        if (uniform.texture)
            continue;
        const auto name = [&] { return stage_uniform(index) + "." + member_name(uniform.name); };
        if (uniform.type == ParamType::integer || uniform.type == ParamType::boolean ||
            uniform.type == ParamType::choice) {
            set(name, glUniform1i, static_cast<int>(std::clamp(uniform.value[0], -2e9, 2e9)));
            continue;
        }
        std::array<float, 4> floats{};
        std::ranges::copy(uniform.value, floats.begin());
        const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        set(name, setters.at(component_count(uniform.type) - 1), 1, floats.data());
    }
}

} // namespace

void set_uniforms(const gl::Program& program, const Pass& pass, const FrameInfo& frame, Size source_size) {
    Setter set(program);
    set("frame.size", glUniform2i, frame.size.width, frame.size.height);
    set("frame.scale", glUniform1f, static_cast<float>(frame.pixel_scale));
    // All 64 bits of the time, so that frames still differ after days.
    const auto time_bits = std::bit_cast<std::uint64_t>(frame.time + 0.0);
    set("frame.seed", glUniform2ui, static_cast<GLuint>(time_bits), static_cast<GLuint>(time_bits >> 32));
    set("frame.has_depth", glUniform1i, frame.has_depth);
    set("frame.has_normals", glUniform1i, frame.has_normals);
    set("frame.pixel_metres", glUniform2f, static_cast<float>(frame.pixel_metres[0]),
        static_cast<float>(frame.pixel_metres[1]));
    const FrameView view = frame.view.value_or(FrameView{});
    set("frame.is_scene", glUniform1i, frame.view.has_value());
    set("frame.to_world", glUniformMatrix4fv, 1, GL_FALSE, view.to_world.data());
    set("frame.to_previous", glUniformMatrix4fv, 1, GL_FALSE, view.to_previous.data());
    set("frame.toward_sun", glUniform3fv, 1, view.toward_sun.data());
    set("source_size", glUniform2i, source_size.width, source_size.height);
    set("target_size", glUniform2i, pass.target.size.width, pass.target.size.height);
    set("tile_size", glUniform2i, pass.tile.width, pass.tile.height);
    if (pass.host)
        set_stage(set, *pass.host, 0);
    for (std::size_t i = 0; i < pass.fused.size(); ++i)
        set_stage(set, pass.fused[i], i + 1);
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
            glUniform1f(program.location(name + ".side"), static_cast<float>(made.side));
            glUniform1i(program.location(name + ".shaper_steps"), made.shaper_steps);
            glUniform1f(program.location(name + ".share"), static_cast<float>(uniform.value[0]));
        }
    }
}

} // namespace lacquer
