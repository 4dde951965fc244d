#pragma once

#include "core/effect/curve.h"

/// What the hand does to curves and gradients. Keys stay in order, and within the unit square.
namespace lacquer::document {

/// Returns the new key's index. An empty curve first gets the keys that hold the rest of it in place.
std::size_t add_key(Curve& keys, const CurveForm& form, double time, double value);

/// Slopes follow, so that the curve stays smooth and does not overshoot, but for those that were set by hand.
void move_key(Curve& keys, const CurveForm& form, std::size_t index, double time, double value);
void remove_key(Curve& keys, const CurveForm& form, std::size_t index);

/// It takes the colour that is there. Returns its index.
std::size_t add_stop(Curve& stops, double position);
/// Returns its index once it is in order again.
std::size_t move_stop(Curve& stops, std::size_t index, double position);

} // namespace lacquer::document
