#pragma once

#include "core/base/diagnostics.h"
#include "core/image/image.h"

#include <string>

namespace lacquer {

/// The input that stands for the generated picture wherever a file's name may.
constexpr std::string_view sample_picture_name = "sample:picture";

/// A mountain lake at evening, drawn by assets/sample_picture.glsl. It needs a current GL context.
Image make_sample_picture(Size size = {1920, 1080});

/// An image file, or the sample picture.
Image load_input(const std::string& input, Diagnostics& diagnostics);

} // namespace lacquer
