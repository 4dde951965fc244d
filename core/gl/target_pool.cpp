#include "core/gl/target_pool.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <algorithm>

namespace lacquer::gl {
namespace {

constexpr std::uint64_t idle_frames_kept = 30;

double mebibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / limits::mebibyte;
}

} // namespace

GLenum internal_format(TargetFormat format) {
    constexpr std::array<GLenum, 4> formats{GL_RGBA16F, GL_RGBA32F, GL_R32F, GL_RGBA8};
    return formats.at(static_cast<std::size_t>(format));
}

Target::Target(const TargetDesc& description)
    : desc(description), texture(create<GL_TEXTURE>(glCreateTextures, GL_TEXTURE_2D_ARRAY)),
      framebuffer(create<GL_FRAMEBUFFER>(glCreateFramebuffers)) {
    const std::string name = fmt::format("{}x{} {} target", desc.size.width, desc.size.height, name_of(desc.format));
    glTextureStorage3D(texture.id(), 1, internal_format(desc.format), desc.size.width, desc.size.height, desc.layers);
    if (glGetError() != GL_NO_ERROR)
        throw Error("the graphics driver could not make a {} of {:.1f} MiB", name, mebibytes(desc.bytes()));
    glTextureParameteri(texture.id(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture.id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture.id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glNamedFramebufferTexture(framebuffer.id(), GL_COLOR_ATTACHMENT0, texture.id(), 0);
    texture.label(name.c_str());
}

Lease TargetPool::acquire(const TargetDesc& desc, Fill fill) {
    const auto idle = std::ranges::find_if(entries_, [&](const Entry& e) { return !e.lent && e.target.desc == desc; });
    Entry& entry = idle != entries_.end() ? *idle : allocate(desc);
    entry.lent = true;
    entry.last_frame = frame_;
    peak_ = std::max(peak_, lent_bytes());
    if (fill == Fill::some_pixels)
        glClearTexImage(entry.target.texture.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
    return Lease(&entry.target, {&entry.lent});
}

TargetPool::Entry& TargetPool::allocate(const TargetDesc& desc) {
    if (const std::size_t needed = lent_bytes() + desc.bytes(); needed > budget_)
        throw Error("the frame needs at least {:.1f} MiB of render targets, and the budget is {:.1f} MiB",
                    mebibytes(needed), mebibytes(budget_));
    // A miss means that the frame has changed, so what earlier frames left is probably of no more use.
    free_idle_since(held_bytes() + desc.bytes() > budget_ ? frame_ + 1 : frame_);
    entries_.push_back({Target(desc)});
    return entries_.back();
}

void TargetPool::free_idle_since(std::uint64_t frame) {
    entries_.remove_if([&](const Entry& entry) { return !entry.lent && entry.last_frame < frame; });
}

void TargetPool::next_frame() {
    ++frame_;
    free_idle_since(frame_ - std::min(frame_, idle_frames_kept));
    peak_ = lent_bytes();
}

std::size_t TargetPool::held_bytes() const {
    std::size_t bytes = 0;
    for (const Entry& entry : entries_)
        bytes += entry.target.desc.bytes();
    return bytes;
}

std::size_t TargetPool::lent_bytes() const {
    std::size_t bytes = 0;
    for (const Entry& entry : entries_)
        bytes += entry.lent ? entry.target.desc.bytes() : 0;
    return bytes;
}

} // namespace lacquer::gl
