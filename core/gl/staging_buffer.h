#pragma once

#include "core/gl/object.h"

#include <cstddef>

namespace lacquer::gl {

/// System memory that a GPU reads and writes directly. A driver moves other memory through a small buffer of its own,
/// which takes longer. Creating one is slow, so it pays only for a series of transfers.
class StagingBuffer {
public:
    /// Makes room for at least this many bytes, and returns them. Returns null if the driver cannot.
    std::byte* reserve(std::size_t bytes);
    [[nodiscard]] GLuint id() const { return buffer_.id(); }

private:
    Object<GL_BUFFER> buffer_;
    std::byte* memory_ = nullptr;
    std::size_t capacity_ = 0;
};

} // namespace lacquer::gl
