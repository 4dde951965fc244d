#pragma once

#include "core/gl/object.h"
#include "core/gpu/target_desc.h"

#include <limits>
#include <list>
#include <memory>

namespace lacquer::gl {

GLenum internal_format(TargetFormat format);

/// A render target: a 2D array texture with one layer per eye, and a framebuffer with all layers attached.
struct Target {
    /// Throws an Error if the driver has no memory for it.
    explicit Target(const TargetDesc& description);
    /// Makes a view of another program's 2D texture, which must have immutable storage in `storage_format`.
    Target(GLuint original, Size size, GLenum storage_format);

    TargetDesc desc;
    GLenum format;
    Texture texture;
    Object<GL_FRAMEBUFFER> framebuffer;
};

/// A pool of render targets. A released target is reused by the next request with the same description.
class TargetPool {
public:
    /// The target returns to the pool when the last copy of its lease is destroyed. A lease must not outlive the pool.
    using Lease = std::shared_ptr<const Target>;

    /// How much of the target the caller will write. For `some_pixels` it is cleared, so that old contents cannot show.
    enum class Fill { every_pixel, some_pixels };

    explicit TargetPool(std::size_t budget_bytes = std::numeric_limits<std::size_t>::max()) : budget_(budget_bytes) {}

    /// Throws an Error with the needed and available sizes if the target would exceed the budget.
    Lease acquire(const TargetDesc& desc, Fill fill);

    /// Frees the targets that have been idle for many frames, and resets peak_bytes().
    void next_frame();

    [[nodiscard]] std::size_t allocated_bytes() const;
    [[nodiscard]] std::size_t used_bytes() const;
    /// Returns the maximum memory that was in use at one time during this frame.
    [[nodiscard]] std::size_t peak_bytes() const { return peak_; }

private:
    struct Entry {
        Target target;
        bool in_use = false;
        std::uint64_t last_frame = 0;
    };

    Entry& allocate(const TargetDesc& desc);
    void free_idle_since(std::uint64_t frame);

    std::list<Entry> entries_;
    std::size_t budget_;
    std::size_t peak_ = 0;
    std::uint64_t frame_ = 0;
};

using Lease = TargetPool::Lease;

} // namespace lacquer::gl
