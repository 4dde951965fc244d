#pragma once

#include "core/gl/target_pool.h"

#include <functional>

namespace lacquer {

/// The pictures that effects carry from one frame to the next. It must not outlive the pool that it kept them with.
class History {
public:
    /// Null if the frame before kept nothing under this key.
    [[nodiscard]] const gl::Target* recall(const std::string& key) const;
    /// Copies the picture. Rendering a frame again replaces what it kept, and recalls the same as before.
    void keep(const std::string& key, const gl::Target& picture, gl::TargetPool& pool);

    /// Ends a frame.
    void advance();
    /// How many have ended.
    [[nodiscard]] int frames() const { return frames_; }

    /// Calls `render` with the time of each frame that has not ended and comes before `time`, and ends it. Throws an
    /// Error if those are more than the limit.
    void replay_until(double time, double fps, const std::function<void(double time)>& render);

private:
    std::map<std::string, gl::Lease> previous_;
    std::map<std::string, gl::Lease> current_;
    int frames_ = 0;
};

/// How many frames, from frame 0 at time 0, come before this time.
double frames_before(double time, double fps);

} // namespace lacquer
