#pragma once

#include "core/base/size.h"
#include "core/effect/effect.h"

namespace lacquer {

/// In columns.
using Matrix = std::array<float, 16>;
constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// Where a scene's frame is seen from. View space has x to the right and y up, and looks along -z.
struct FrameView {
    Matrix to_world = identity_matrix;
    /// To the view space of the frame before.
    Matrix to_previous = identity_matrix;
    /// In view space; 0 if no light is directional.
    std::array<float, 3> toward_sun{};

    bool operator==(const FrameView&) const = default;
};

constexpr double default_fps = 24;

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
    /// Empty for an image.
    std::optional<FrameView> view;
    double fps = default_fps;
    /// How many frames came before it.
    double number = 0;

    [[nodiscard]] bool has(AuxBuffer buffer) const {
        return buffer == AuxBuffer::depth ? has_depth : buffer == AuxBuffer::normals ? has_normals : view.has_value();
    }
    bool operator==(const FrameInfo&) const = default;
};

/// What `tuned` chooses by.
struct DeviceInfo {
    /// False for a software renderer.
    bool is_gpu = false;
    int shared_bytes = 32768;
    /// How many textures one shader may read.
    int texture_units = 16;
};

/// The names that `active` may use: the parameters, and `changed`.
Scope param_scope(const Effect& effect, const Values& values);

/// The names that passes may use: those, with frame.*, device.* and pass.index.
Scope pass_scope(const Effect& effect, const Values& values, const FrameInfo& frame, const DeviceInfo& device);

/// Moves the scope to one of a pass's repeats, and works out the effect's definitions for it.
void enter_repeat(Scope& scope, const Effect& effect, int index);

} // namespace lacquer
