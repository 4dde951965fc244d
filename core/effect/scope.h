#pragma once

#include "core/base/size.h"
#include "core/effect/effect.h"

namespace lacquer {

/// What is known of a frame before it is planned.
struct FrameInfo {
    Size size{1, 1};
    /// One for each eye.
    int layers = 1;
    Precision precision = Precision::half;
    /// What sizes in pixels are multiplied by.
    double pixel_scale = 1;
    double time = 0;
    /// Alpha is 1 everywhere, so shaders can leave out their care for it.
    bool opaque = true;
    bool has_depth = false;
    bool has_normals = false;
    /// A pixel at depth d is [0] + [1] * d metres high. Both are 0 without a camera.
    std::array<double, 2> pixel_metres{};

    bool operator==(const FrameInfo&) const = default;
};

/// What `tuned` chooses by.
struct DeviceInfo {
    /// False for a software renderer.
    bool is_gpu = false;
    int shared_bytes = 32768;
};

/// The names that `active` may use: the parameters, and `changed`.
Scope param_scope(const Effect& effect, const Values& values);

/// The names that passes may use: those, with frame.*, device.* and pass.index.
Scope pass_scope(const Effect& effect, const Values& values, const FrameInfo& frame, const DeviceInfo& device);

constexpr const char* pass_index_name = "pass.index";

} // namespace lacquer
