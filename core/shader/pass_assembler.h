#pragma once

#include "core/shader/pass_shader.h"

namespace lacquer {

/// Returns the macros that configure the shader code in glsl/pass/.
std::array<std::pair<const char*, int>, 17> wrapper_macros(const Pass& pass, const FrameInfo& frame);

/// Joins the GLSL of a pass's effects with the wrapper in glsl/pass/. The virtual functions declare how values and
/// textures reach the shader. They are written for Lacquer's own executor, and exports override them.
class PassAssembler {
public:
    PassAssembler(const Pass& pass, const FrameInfo& frame) : pass_(pass), frame_(frame), stages_(pass.stages()) {}
    PassAssembler(const PassAssembler&) = delete;
    PassAssembler& operator=(const PassAssembler&) = delete;
    virtual ~PassAssembler() = default;

    [[nodiscard]] ShaderSource assemble();
    [[nodiscard]] ShaderSource assemble_isf(IsfStage which);

protected:
    /// Declares the wrapper's macros, uniforms and samplers, and the functions that read the frame's buffers.
    virtual void declare_interface();
    /// Declares `target_size`, `u_stage0` and the samplers of an ISF file. `params` is the Params struct.
    virtual void declare_isf_interface(const std::string& params);
    /// These surround an effect's code, and define and undefine its constants. Stages are numbered as in
    /// Pass::stages().
    virtual void begin_effect(std::size_t stage, const std::string& prefix);
    virtual void end_effect(std::size_t stage);
    /// Declares the stage's Params and its mix.
    virtual void declare_stage(std::size_t stage, const std::string& prefix);
    /// Returns the statement that applies a fused stage, given the plain `call`.
    [[nodiscard]] virtual std::string fused_statement(std::size_t stage, const std::string& prefix, std::string call);

    [[nodiscard]] const Pass& pass() const { return pass_; }
    [[nodiscard]] const FrameInfo& frame() const { return frame_; }
    [[nodiscard]] const std::vector<const Stage*>& stages() const { return stages_; }
    [[nodiscard]] ShaderSource& source() { return source_; }

private:
    [[nodiscard]] const std::map<std::string, int>& constants_of(std::size_t stage) const;
    void add_fused();
    void add_warps();
    std::string add_stage(std::size_t index, std::string_view function = "apply");

    const Pass& pass_;
    FrameInfo frame_;
    std::vector<const Stage*> stages_;
    ShaderSource source_;
    std::map<const PassSpec*, std::string> prefixes_;
};

} // namespace lacquer
