#pragma once

#include "core/gl/target_pool.h"

#include <map>
#include <string>

namespace lacquer {

/// Holds the pass outputs that effects read again in the next frame. It must not outlive the pool of their leases.
class History {
public:
    /// Returns null if the previous frame stored nothing under this key.
    [[nodiscard]] const gl::Target* previous(const std::string& key) const;
    /// Keeps the target for the next frame. Rendering a frame again replaces it and leaves previous() as it is.
    void store(const std::string& key, gl::Lease picture);
    /// Makes what this frame stored the previous frame's.
    void advance();

private:
    std::map<std::string, gl::Lease> previous_;
    std::map<std::string, gl::Lease> current_;
};

} // namespace lacquer
