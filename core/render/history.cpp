#include "core/render/history.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <cmath>

namespace lacquer {

const gl::Target* History::recall(const std::string& key) const {
    const auto found = previous_.find(key);
    return found == previous_.end() ? nullptr : found->second.get();
}

void History::keep(const std::string& key, const gl::Target& picture, gl::TargetPool& pool) {
    const TargetDesc& desc = picture.desc;
    current_.erase(key);
    const gl::Lease& copy = current_[key] = pool.acquire(desc, gl::TargetPool::Fill::every_pixel);
    glCopyImageSubData(picture.texture.id(), GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, copy->texture.id(), GL_TEXTURE_2D_ARRAY,
                       0, 0, 0, 0, desc.size.width, desc.size.height, desc.layers);
}

void History::advance() {
    previous_ = std::exchange(current_, {});
    ++frames_;
}

void History::replay_until(double time, double fps, const std::function<void(double time)>& render) {
    const double wanted = frames_before(time, fps);
    if (wanted - frames_ > limits::replayed_frames)
        throw Error(
            "an effect keeps a history, so the {:.0f} frames before this one would be rendered first; the limit is {}",
            wanted, limits::replayed_frames);
    for (; frames_ < wanted; advance())
        render(frames_ / fps);
}

double frames_before(double time, double fps) {
    // Frame n's own time, n / fps, may have been rounded up.
    return std::max(std::ceil(time * fps - 1e-6), 0.0);
}

} // namespace lacquer
