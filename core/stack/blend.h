#pragma once

#include "core/effect/library.h"
#include "core/stack/preset.h"

namespace lacquer {

/// One effect instance with its parameters blended.
struct ResolvedEffect {
    InstanceId id;
    const Effect* effect = nullptr;
    InjectionPoint point = InjectionPoint::post;
    bool active = false;
    Values values;
    /// Of mask_params(); empty if no volume that reaches the camera gives it a mask.
    Values mask;
    bool bypassed = false;
};

/// In running order.
using ResolvedStack = std::vector<ResolvedEffect>;

/// How far a volume pulls the parameters that it overrides, from 0 to 1, for a camera at `position`.
double volume_share(const Volume& volume, const Vec3& position);

/// Moves `from` toward `to` by the share `t`, which is above 0.
Value blend_value(ParamType type, const Value& from, const Value& to, double t);

/// Every instance that a volume holds: those that the preset places, then the rest by rank, id and label. An effect
/// that the library lacks stands at `post` unless it is placed.
Order running_order(const Preset& preset, const EffectLibrary& library);

/// Blends the volumes at `position`. Effects that the library lacks are left out.
ResolvedStack resolve(const Preset& preset, const EffectLibrary& library, const Vec3& position = {});

/// A volume's part in one blended parameter.
struct Contribution {
    std::size_t volume;
    /// What is left of its share after the volumes above it. The default makes up the rest to 1.
    double weight;
};

std::vector<Contribution> contributions(const Preset& preset, const InstanceId& instance, const Param& param,
                                        const Vec3& position);

/// Whether a frame of this look may depend on the frames before it.
bool has_history(const Preset& preset, const EffectLibrary& library);

/// Instances with an applied parameter that are neutral wherever the camera goes.
std::vector<InstanceId> never_active(const Preset& preset, const EffectLibrary& library);

} // namespace lacquer
