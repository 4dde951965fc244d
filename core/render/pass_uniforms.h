#pragma once

#include "core/gl/program.h"
#include "core/plan/frame_plan.h"
#include "core/render/param_textures.h"

/// Both work on the program that is in use.
namespace lacquer {

/// What glsl/pass/frame.glsl declares, and the numbers of each stage's Params.
void set_uniforms(const gl::Program& program, const Pass& pass, const FrameInfo& frame, Size source_size);

/// The textures of each stage's Params, from `first_unit` on.
void bind_params(const gl::Program& program, const Pass& pass, GLuint first_unit, ParamTextures& textures);

} // namespace lacquer
