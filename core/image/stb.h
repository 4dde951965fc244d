// This header compiles stb's image libraries into the file that includes it. They are static, because Draco and many
// hosts export copies with other options, which the linker would take instead.
#pragma once

#include "core/base/error.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>

namespace lacquer::codecs {

/// libdeflate is several times faster than stb's own compressor, and gives smaller files.
inline unsigned char* compress_with_libdeflate(unsigned char* data, int size, int* compressed_size, int /*quality*/) {
    constexpr int level = 1;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), size);
    auto* compressed = compressor ? static_cast<unsigned char*>(std::malloc(bound)) : nullptr;
    if (compressed)
        *compressed_size = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, compressed, bound));
    return compressed;
}

} // namespace lacquer::codecs

#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
// A damaged file can trip stb's assertions, and must not end the program.
#define STBI_ASSERT(condition) ((condition) ? void() : throw lacquer::Error("the picture's data is damaged"))
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STBIW_ZLIB_COMPRESS lacquer::codecs::compress_with_libdeflate
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
