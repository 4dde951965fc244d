#include "core/gl/target_pool.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/gl/texture.h"

#include <algorithm>

namespace lacquer::gl {
namespace {

constexpr std::uint64_t idle_frames_kept = 30;

} // namespace

GLenum internal_format(TargetFormat format) {
    constexpr std::array<GLenum, 5> formats{GL_RGBA16F, GL_RGBA32F, GL_R32F, GL_RGBA8, GL_DEPTH_COMPONENT32F};
    return formats.at(static_cast<std::size_t>(format));
}

Target::Target(const TargetDesc& description)
    : desc(description), format(internal_format(desc.format)),
      texture(create<GL_TEXTURE>(glCreateTextures,
                                 desc.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_ARRAY)),
      framebuffer(create<GL_FRAMEBUFFER>(glCreateFramebuffers)) {
    const std::string name = fmt::format("{}x{} {} target", desc.size.width, desc.size.height, name_of(desc.format));
    const auto [width, height] = desc.size;
    if (desc.samples > 1)
        glTextureStorage3DMultisample(texture.id(), desc.samples, format, width, height, desc.layers, GL_TRUE);
    else
        glTextureStorage3D(texture.id(), desc.levels, format, width, height, desc.layers);
    if (!has_storage(texture))
        throw Error("the graphics driver could not make a {} of {:.1f} MiB", name, limits::in_mebibytes(desc.bytes()));
    if (desc.samples == 1)
        set_sampling(texture, desc.levels > 1 ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);
    glNamedFramebufferTexture(framebuffer.id(),
                              desc.format == TargetFormat::depth32f ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                              texture.id(), 0);
    texture.label(name.c_str());
}

Target::Target(GLuint original, Size size, GLenum storage_format)
    : desc{size}, format(storage_format), texture(create<GL_TEXTURE>(glGenTextures)),
      framebuffer(create<GL_FRAMEBUFFER>(glCreateFramebuffers)) {
    glTextureView(texture.id(), GL_TEXTURE_2D_ARRAY, original, format, 0, 1, 0, 1);
    set_sampling(texture, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glNamedFramebufferTexture(framebuffer.id(), GL_COLOR_ATTACHMENT0, texture.id(), 0);
}

Lease TargetPool::acquire(const TargetDesc& desc, Fill fill) {
    const auto idle =
        std::ranges::find_if(entries_, [&](const Entry& e) { return !e.in_use && e.target.desc == desc; });
    Entry& entry = idle != entries_.end() ? *idle : allocate(desc);
    entry.in_use = true;
    entry.last_frame = frame_;
    peak_ = std::max(peak_, used_bytes());
    if (fill == Fill::some_pixels)
        glClearTexImage(entry.target.texture.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
    return {&entry.target, [&entry](const Target* /*target*/) { entry.in_use = false; }};
}

TargetPool::Entry& TargetPool::allocate(const TargetDesc& desc) {
    if (const std::size_t needed = used_bytes() + desc.bytes(); needed > budget_)
        throw_over_budget(needed, budget_);
    // A miss means that the frame's setup has changed, so idle targets from earlier frames are probably useless. If the
    // budget is tight, this frame's idle targets are freed too.
    free_idle_since(allocated_bytes() + desc.bytes() > budget_ ? frame_ + 1 : frame_);
    entries_.push_back({Target(desc)});
    return entries_.back();
}

void TargetPool::free_idle_since(std::uint64_t frame) {
    entries_.remove_if([&](const Entry& entry) { return !entry.in_use && entry.last_frame < frame; });
}

void TargetPool::next_frame() {
    ++frame_;
    free_idle_since(frame_ - std::min(frame_, idle_frames_kept));
    peak_ = used_bytes();
}

std::size_t TargetPool::allocated_bytes() const {
    std::size_t bytes = 0;
    for (const Entry& entry : entries_)
        bytes += entry.target.desc.bytes();
    return bytes;
}

std::size_t TargetPool::used_bytes() const {
    std::size_t bytes = 0;
    for (const Entry& entry : entries_)
        bytes += entry.in_use ? entry.target.desc.bytes() : 0;
    return bytes;
}

} // namespace lacquer::gl
