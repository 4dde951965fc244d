#pragma once

#include "core/image/image_file.h"
#include "core/image/texels.h"

/// Between a file's bytes and an Image. Errors give the cause; image_file.cpp adds the file's name.
namespace lacquer::codecs {

Image decode_png(std::string_view bytes);
Texels decode_png_texels(std::string_view bytes);
/// Its ICC profile; empty if it has none.
std::string png_profile(std::string_view bytes);
std::string encode_png16(const Image& image);

/// JPEG, TGA, BMP and Radiance HDR.
Image decode_with_stb(std::string_view bytes);
Texels decode_texels_with_stb(std::string_view bytes);
/// Those, and 8-bit PNG.
std::string encode_with_stb(const Image& image, ImageFormat format);

/// Turns a JPEG's picture the way that its EXIF data says.
Image upright(Image image, std::string_view jpeg);

/// Colour stays premultiplied, and may not be finite.
Image decode_exr(std::string_view bytes);
std::string encode_exr(const Image& image, SampleType samples);

} // namespace lacquer::codecs
