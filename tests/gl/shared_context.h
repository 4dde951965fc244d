#pragma once

#include "app/preview/preview_thread.h"

namespace lacquer::test {

/// Returns a context that shares textures with the current one, as the editor's worker does on a GPU.
preview::WorkerContext shared_context();

} // namespace lacquer::test
