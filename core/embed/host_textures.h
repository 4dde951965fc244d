#pragma once

#include "core/embed/c_interface.h"
#include "core/render/picture.h"

namespace lacquer {

/// Moves pictures between a host's textures and Lacquer's render targets. A HostState must exist during each call.
class HostTextures {
public:
    HostTextures();

    /// Returns the colour, and the other buffers that the plan reads. If the frame has an output, the colour is a view
    /// of the host's own texture wherever it can be.
    Picture input_of(const LacquerFrame& frame, const FramePlan& plan, bool clips_depth_from_zero,
                     gl::TargetPool& pool);

    /// Returns a view of the frame's output that a pass can write, or null if the result must be copied there.
    static gl::Lease output_of(const LacquerFrame& frame, const FrameInfo& info);

    /// Copies a result to the frame's output, or else over the colour of its input.
    void copy_out(const gl::Target& result, const LacquerFrame& frame) const;

private:
    /// These match the constants of glsl/embed/copy_in.glsl.
    enum class Buffer { color, depth, normals, motion };

    gl::Lease copy_in(Buffer buffer, GLuint texture, Size size, gl::TargetPool& pool);

    gl::Program copy_in_;
    gl::Program copy_out_;
    gl::Object<GL_SAMPLER> nearest_ = gl::create<GL_SAMPLER>(glCreateSamplers);
    gl::Object<GL_FRAMEBUFFER> framebuffer_ = gl::create<GL_FRAMEBUFFER>(glCreateFramebuffers);
    gl::Object<GL_VERTEX_ARRAY> empty_vertex_array_ = gl::create<GL_VERTEX_ARRAY>(glCreateVertexArrays);
};

} // namespace lacquer
