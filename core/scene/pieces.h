#pragma once

#include "core/scene/scene.h"

namespace lacquer {

/// Fills in the primitive's whole and its parts, with its indices reordered to suit: a building's windows are often one
/// mesh, and must be sorted one by one. An opaque one is cut only if it is small, in case an override makes it glass.
void cut_into_pieces(Primitive& primitive, bool transparent);

} // namespace lacquer
