#pragma once

#include "core/scene/scene.h"

namespace lacquer {

/// Fills in the primitive's pieces. A transparent one gets a piece for each part that does not touch the rest, with
/// its indices reordered to suit: a building's windows are often one mesh, and must be sorted one by one.
void cut_into_pieces(Primitive& primitive, bool transparent);

} // namespace lacquer
