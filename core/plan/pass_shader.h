#pragma once

#include "core/plan/frame_plan.h"
#include "core/plan/shader_source.h"

namespace lacquer {

/// Where glsl/pass/ expects its textures. A pass's named reads follow in order of name, then its recalls, and then its
/// parameters' textures.
enum TextureUnit : unsigned {
    source_unit,
    input_unit,
    depth_unit,
    normal_unit,
    surface_unit,
    mask_unit,
    first_read_unit
};

/// The pass's compute or fragment shader: its effects' GLSL inside the wrapper of glsl/pass/.
ShaderSource assemble_pass(const Pass& pass, const FrameInfo& frame);

enum class IsfStage { vertex, fragment };

/// One stage of an ISF pass: its file inside the wrapper of glsl/isf/.
ShaderSource assemble_isf(const Stage& stage, IsfStage which);

/// Equal for passes that assemble to the same text, and far cheaper to make.
std::string program_key(const Pass& pass, const FrameInfo& frame);

/// The name of a stage's uniform Params. The host is stage 0 and fused stages count from 1.
std::string stage_uniform(std::size_t stage);

} // namespace lacquer
