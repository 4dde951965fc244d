#pragma once

#include "core/effect/param.h"

namespace lacquer {

/// A slope this steep makes a step. Unity marks one with infinity, which JSON cannot hold.
constexpr double step_slope = 1e9;

/// The keys of the curve that gives back its time.
inline Curve diagonal_keys() {
    return {{0, 0, 1, 1}, {1, 1, 1, 1}};
}

/// Cubic Hermite between the keys, and level beyond them, within 0..1. With no keys it changes nothing.
double curve_at(const Curve& keys, const CurveForm& form, double time);
double curve_at(const CrossFade& fade, const CurveForm& form, double time);

/// An sRGB colour, straight between the stops. With no stops it runs from black to white.
Numbers gradient_at(const Curve& stops, double position);
Numbers gradient_at(const CrossFade& fade, double position);

/// Empty for the identity.
const Curve& keys_of(const FadeSource& entry);

} // namespace lacquer
