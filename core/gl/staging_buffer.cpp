#include "core/gl/staging_buffer.h"

#include "core/base/limits.h"

namespace lacquer::gl {

std::byte* StagingBuffer::reserve(std::size_t bytes) {
    // The system cannot page this memory out, so a very large picture should not have a copy in it.
    if (bytes > 256 * limits::mebibyte)
        return nullptr;
    if (bytes > capacity_) {
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        buffer_ = create<GL_BUFFER>(glCreateBuffers);
        glNamedBufferStorage(id(), static_cast<GLsizeiptr>(bytes), nullptr, access | GL_CLIENT_STORAGE_BIT);
        memory_ = static_cast<std::byte*>(glMapNamedBufferRange(id(), 0, static_cast<GLsizeiptr>(bytes), access));
        capacity_ = bytes;
    }
    return memory_;
}

} // namespace lacquer::gl
