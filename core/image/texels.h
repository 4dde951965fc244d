#pragma once

#include "core/base/size.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace lacquer {

/// A material's texture: 8-bit codes as its file holds them, top row first.
struct Texels {
    Size size;
    std::vector<std::uint8_t> rgba;
};

/// From an image file's bytes.
Texels decode_texels(std::string_view bytes);

} // namespace lacquer
