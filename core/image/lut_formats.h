#pragma once

#include "core/image/lut.h"

/// The readers behind read_lut. Their errors leave the file's name to it.
namespace lacquer::lut_formats {

/// Adobe's form and Resolve's. OpenColorIO refuses a mix of the two, and files as editors on Windows save them.
Lut parse_cube(std::string_view text);

/// `codes` holds the file's own values, not made linear.
Lut from_strip(const Image& codes, StripLayout layout);

Lut read_with_ocio(const fs::path& file);
std::vector<std::string> ocio_extensions();

} // namespace lacquer::lut_formats
