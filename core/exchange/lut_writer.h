#pragma once

#include "core/effect/param.h"
#include "core/image/lut.h"

namespace lacquer {

/// A .cube file for sRGB input, one for linear HDR input, and each engine's strip. All give sRGB.
enum class LutFormat { cube, log_cube, unity, unreal, godot };

int default_side(LutFormat format);

/// The linear input that a node stands for, by its place along a side from 0 to 1.
double input_at_node(LutFormat format, double place);

/// The file's bytes. The table's nodes are those of input_at_node().
std::string encode_lut(const Lut& table, LutFormat format, std::string_view title);

/// What a `color_lookup` does with these files, as one table from sRGB to sRGB.
Lut srgb_table(const CrossFade& fade, StripLayout layout, bool files_are_linear, int side);

} // namespace lacquer
