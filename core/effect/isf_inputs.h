#pragma once

#include "core/base/json_reader.h"
#include "core/effect/effect.h"

namespace lacquer {

/// An ISF header's INPUTS, in Lacquer's terms.
struct IsfInputs {
    /// `intensity` first.
    std::vector<Param> params;
    /// The image that the frame is fed to; empty for a generator.
    std::string frame;
    /// Every image and sound, the frame's among them.
    Names samplers;
    /// The GLSL that gives the other inputs their values.
    std::string declarations;
    /// What each `$name` of a pass's size stands for in an Expression.
    std::map<std::string, std::string> size_terms;
};

IsfInputs read_isf_inputs(const JsonNode& header);

/// `name` goes into a shader, so anything but a GLSL name is a fault at `place`.
std::string isf_name(const std::string& name, const JsonNode& place);

/// Real files write a number, or a flag, as a bool, a number or a string. A key that is absent or null gives nothing.
std::optional<double> isf_number(const JsonNode& object, const std::string& key);

} // namespace lacquer
