#pragma once

#include "core/gl/uniforms.h"
#include "core/scene/pose.h"

namespace lacquer {

/// The length of the arrays in glsl/scene/lighting.glsl. Few lengths mean few programs.
int light_slots(std::size_t lights);

void bind_lights(const gl::Program& program, const std::vector<PlacedLight>& lights);

} // namespace lacquer
