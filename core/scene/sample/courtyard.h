#pragma once

#include "core/scene/scene.h"

namespace lacquer::sample {

/// A courtyard at dusk, with a stained and a frosted pane, made from nothing but this code.
Scene courtyard();

} // namespace lacquer::sample
