#include "core/gl/program.h"

#include "core/base/error.h"

namespace lacquer::gl {
namespace {

std::string read_log(GLuint id, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get_log(id, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(length);
    return log;
}

Object<GL_SHADER> compile(const std::string& name, const ShaderStage& stage) {
    Object<GL_SHADER> shader(glCreateShader(stage.type));
    const char* text = stage.source.text().c_str();
    glShaderSource(shader.id(), 1, &text, nullptr);
    glCompileShader(shader.id());
    GLint compiled = 0;
    glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        throw Error("{} does not compile:\n{}", name, stage.source.explain(read_log(shader.id(), glGetShaderInfoLog)));
    return shader;
}

} // namespace

Program::Program(const std::string& name, const std::vector<ShaderStage>& stages) : object_(glCreateProgram()) {
    // A shader lives on for as long as it is attached.
    for (const ShaderStage& stage : stages)
        glAttachShader(id(), compile(name, stage).id());
    glLinkProgram(id());
    GLint linked = 0;
    glGetProgramiv(id(), GL_LINK_STATUS, &linked);
    if (!linked)
        throw Error("{} does not link:\n{}", name, stages.back().source.explain(read_log(id(), glGetProgramInfoLog)));
    object_.label(name.substr(0, 200).c_str());
}

GLint Program::location(const std::string& uniform) const {
    const auto [entry, is_new] = locations_.try_emplace(uniform);
    if (is_new)
        entry->second = glGetUniformLocation(id(), uniform.c_str());
    return entry->second;
}

Program compute_program(const std::string& resource) {
    ShaderSource source;
    source.include_resource(resource);
    return {resource, {{GL_COMPUTE_SHADER, source}}};
}

} // namespace lacquer::gl
