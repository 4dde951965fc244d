#pragma once

#include "core/image/image.h"

/// The two ends of the frame for integer files: the only places where the sRGB curve meets a picture on the CPU.
/// Samples run from the top row down, as files have them.
namespace lacquer {

Image from_srgb8(const std::uint8_t* rgba, Size size);
Image from_srgb16(const std::uint16_t* rgba, Size size);

/// `channels` is 4, or 3 to drop alpha.
std::vector<std::uint8_t> to_srgb8(const Image& image, int channels = 4);
std::vector<std::uint16_t> to_srgb16(const Image& image, int channels = 4);

/// For each 8-bit code, the least linear value that encodes to it. With these a shader gets the very same codes.
const std::array<float, 256>& srgb8_thresholds();

} // namespace lacquer
