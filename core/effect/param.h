#pragma once

#include "core/base/files.h"
#include "core/effect/expression.h"

#include <array>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

namespace lacquer {

enum class ParamType { real, integer, boolean, choice, vec2, vec3, vec4, color, image, curve, lut, names, gradient };

/// As manifests spell them, in ParamType's order.
const Names& param_type_names();

/// How many of a value's Numbers the type uses: 0 for an image, a curve, a LUT, names or a gradient.
std::size_t component_count(ParamType type);

/// Every numeric type in one form. A bool is 0 or 1, a choice its position, and a colour is sRGB as stored.
using Numbers = std::array<double, 4>;

/// Keys of time, value, in slope and out slope. A gradient has the same form, with stops of position, r, g and b.
using Curve = std::vector<Numbers>;

struct FadeSource {
    /// The identity, a curve, or a LUT's file.
    std::variant<std::monostate, Curve, fs::path> source;
    double weight = 1;

    bool operator==(const FadeSource&) const = default;
};

/// Curves or LUTs whose weights sum to 1. A volume holds one; blending makes more.
using CrossFade = std::vector<FadeSource>;

/// An image is its file's absolute path, or empty for none.
using Value = std::variant<Numbers, fs::path, CrossFade, Names>;

struct CurveForm {
    /// The level that changes nothing. Without one, the diagonal does.
    std::optional<double> rest;
    /// Its end runs on into its start, as hue does.
    bool loops = false;

    bool operator==(const CurveForm&) const = default;
};

/// What the editor offers beside the type's own control.
enum class Control { usual, wheel, depth, point };

/// A parameter as its effect's manifest describes it.
struct Param {
    std::string name;
    std::string label;
    std::string help;
    /// "px" marks a size that scales with a preset's reference height. Any other unit is only shown, but
    /// that names in "materials" or "animations" can be picked from the open scene.
    std::string unit;
    ParamType type = ParamType::real;
    Value default_value;
    /// What a newly added override starts with, so that the effect shows at once.
    std::optional<Value> start_value;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    Names choices;
    /// A colour or an image that reaches the shader as stored, not made linear.
    bool raw = false;
    CurveForm curve;
    /// Of a LUT: the enum parameter that holds its StripLayout.
    std::string layout_param;
    /// What an ISF file calls it. A preset may use this too.
    std::string alias;

    Control control = Control::usual;
    /// The useful part of a wide range.
    std::optional<std::array<double, 2>> slider;
    /// Whether it matters with the other parameters as they are.
    Expression shown{1};

    [[nodiscard]] bool is_size() const { return unit == "px"; }
    [[nodiscard]] Value clamped(Value value) const;
};

constexpr std::string_view mask_prefix = "mask.";

/// An override or an expression has its own use for these.
const Names& reserved_param_names();

/// "shadow_floor" as "Shadow floor".
std::string as_label(std::string name);

/// One value for each of an effect's parameters, in the manifest's order.
using Values = std::vector<Value>;

} // namespace lacquer
