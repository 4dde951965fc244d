#include "core/image/codecs.h"

namespace lacquer::codecs {
namespace {

/// Big-endian, and 0 past the end.
std::size_t psd_number(std::string_view bytes, std::size_t at, std::size_t count) {
    std::size_t number = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), count))
        number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

std::string psd_profile(std::string_view bytes) {
    constexpr std::size_t header_bytes = 26;
    constexpr std::size_t profile_id = 1039;
    std::size_t at = header_bytes + 4 + psd_number(bytes, header_bytes, 4) + 4;
    // Each resource has a mark, an id, a name and its data, the last two padded to even lengths.
    while (at < bytes.size() && bytes.substr(at).starts_with("8BIM")) {
        const std::size_t data = at + 6 + (psd_number(bytes, at + 6, 1) + 2) / 2 * 2 + 4;
        const std::size_t length = psd_number(bytes, data - 4, 4);
        if (psd_number(bytes, at + 4, 2) == profile_id && data < bytes.size())
            return std::string(bytes.substr(data, length));
        at = data + length + length % 2;
    }
    return "";
}

} // namespace

Decoded decode_psd(std::string_view bytes) {
    constexpr std::size_t rgb_mode = 3;
    if (psd_number(bytes, 4, 2) != 1 || psd_number(bytes, 24, 2) != rgb_mode || psd_number(bytes, 22, 2) > 16)
        throw Error("a Photoshop file must be a PSD in RGB, of 8 or 16 bits; save it so, or as a TIFF");
    return {decode_with_stb(bytes), psd_profile(bytes)};
}

} // namespace lacquer::codecs
