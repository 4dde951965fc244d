#include "core/embed/host_textures.h"

#include "core/embed/host_frame.h"
#include "core/gl/texture.h"
#include "core/gl/uniforms.h"

#include <algorithm>

namespace lacquer {
namespace {

gl::Program copy_out_program() {
    ShaderSource source;
    source.include("embed/copy_out.glsl");
    return {"embed/copy_out.glsl", gl::full_screen_stages(source, false)};
}

bool has_own_output(const LacquerFrame& frame) {
    return frame.output != 0 && frame.output != frame.color;
}

/// Returns a texture as an array of one layer, which is what shaders take. Returns null if it has none of the formats,
/// or if it was not made with glTexStorage2D, without which GL has no views.
std::shared_ptr<gl::Target> view_of(GLuint texture, Size size, std::initializer_list<GLenum> formats) {
    GLint is_immutable = GL_FALSE;
    GLint format = 0;
    glGetTextureParameteriv(texture, GL_TEXTURE_IMMUTABLE_FORMAT, &is_immutable);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    if (is_immutable == GL_FALSE || std::ranges::count(formats, static_cast<GLenum>(format)) == 0)
        return nullptr;
    return std::make_shared<gl::Target>(texture, size, format);
}

} // namespace

HostTextures::HostTextures() : copy_in_(gl::compute_program("glsl/embed/copy_in.glsl")), copy_out_(copy_out_program()) {
    // This sampler overrides the host texture's settings, such as a mipmap filter or depth comparison.
    glSamplerParameteri(nearest_.id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

Picture HostTextures::input_of(const LacquerFrame& frame, const FramePlan& plan, bool clips_depth_from_zero,
                               gl::TargetPool& pool) {
    const Size size = plan.frame.size;
    Picture picture{.info = plan.frame};
    // Shaders take the frame for half floats, so a format with a wider range is copied.
    if (has_own_output(frame))
        picture.target =
            view_of(frame.color, size, {GL_RGBA16F, GL_R11F_G11F_B10F, GL_RGB10_A2, GL_RGBA8, GL_SRGB8_ALPHA8});
    if (picture.target)
        glTextureParameteri(picture.target->texture.id(), GL_TEXTURE_SWIZZLE_A, GL_ONE);
    else
        picture.target = copy_in(Buffer::color, frame.color, size, pool);

    const bool reads_motion = plan.frame.view && plan.reads(AuxBuffer::motion);
    if (frame.depth == 0 || !(plan.reads(AuxBuffer::depth) || plan.reads(AuxBuffer::normals) || reads_motion))
        return picture;
    const glm::vec2 motion_scale = glm::make_vec2(frame.motion_scale);
    gl::set(copy_in_, "u_projection", glm::make_mat4(frame.projection));
    gl::set(copy_in_, "u_clips_from_zero", clips_depth_from_zero);
    gl::set(copy_in_, "u_normals_are_unsigned", (frame.flags & LACQUER_NORMALS_UNSIGNED) != 0);
    gl::set(copy_in_, "u_normals_to_view",
            (frame.flags & LACQUER_NORMALS_IN_WORLD_SPACE) != 0 ? glm::mat3(glm::make_mat4(frame.view)) : glm::mat3(1));
    gl::set(copy_in_, "u_has_motion", frame.motion != 0);
    gl::set(copy_in_, "u_motion_scale", motion_scale == glm::vec2(0) ? glm::vec2(1) : motion_scale);
    gl::set(copy_in_, "u_to_previous", glm::make_mat4(plan.frame.view.value_or(FrameView{}).to_previous.data()));
    glBindTextureUnit(1, frame.depth);
    glBindSampler(1, nearest_.id());
    picture.depth = copy_in(Buffer::depth, frame.depth, size, pool);
    if (frame.normals != 0 && plan.reads(AuxBuffer::normals))
        picture.normals = copy_in(Buffer::normals, frame.normals, size, pool);
    if (reads_motion)
        picture.surfaces = copy_in(Buffer::motion, frame.motion != 0 ? frame.motion : frame.depth, size, pool);
    glBindSampler(1, 0);
    return picture;
}

gl::Lease HostTextures::output_of(const LacquerFrame& frame, const FrameInfo& info) {
    // A compute shader cannot write an sRGB format.
    return has_own_output(frame)
               ? view_of(frame.output, info.size,
                         {GL_RGBA32F, GL_RGBA16F, GL_R11F_G11F_B10F, GL_RGBA16, GL_RGB10_A2, GL_RGBA8})
               : nullptr;
}

gl::Lease HostTextures::copy_in(Buffer buffer, GLuint texture, Size size, gl::TargetPool& pool) {
    const TargetDesc desc{.size = size, .format = buffer == Buffer::depth ? TargetFormat::r32f : TargetFormat::rgba16f};
    gl::Lease target = pool.acquire(desc, gl::TargetPool::Fill::every_pixel);
    gl::set(copy_in_, "u_buffer", static_cast<int>(buffer));
    glBindTextureUnit(0, texture);
    glBindSampler(0, nearest_.id());
    glBindImageTexture(0, target->texture.id(), 0, GL_TRUE, 0, GL_WRITE_ONLY, target->format);
    copy_in_.dispatch_over(size);
    glBindSampler(0, 0);
    return target;
}

void HostTextures::copy_out(const gl::Target& result, const LacquerFrame& frame) const {
    const GLuint texture = has_own_output(frame) ? frame.output : frame.color;
    glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, texture, 0);
    if (glCheckNamedFramebufferStatus(framebuffer_.id(), GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, 0, 0);
        throw ArgumentError("the frame's {} texture has a format that cannot be drawn to",
                            has_own_output(frame) ? "output" : "colour");
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
    glBindVertexArray(empty_vertex_array_.id());
    glBindTextureUnit(0, result.texture.id());
    glUseProgram(copy_out_.id());
    glViewport(0, 0, result.desc.size.width, result.desc.size.height);
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, has_own_output(frame));
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    // Detach the texture, or the framebuffer would keep it alive after the host deletes it.
    glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, 0, 0);
}

} // namespace lacquer
