#pragma once

#include "core/plan/draw_list.h"

namespace lacquer {

/// Every pair of them is compared, so more than this are sorted by their middles alone, and share one grab.
constexpr std::size_t most_ordered_draws = 4096;

/// Transparent draws that run one after another.
struct TransparentRun {
    /// The screen is grabbed first, for all the glass in the run.
    bool grabs = false;
    std::vector<Draw> draws;
};

/// Orders the draws, which come farthest first, so that each is drawn after all that it covers. In the automatic mode
/// each piece of glass has a grab that holds every transparent thing behind it and none before it, and there are as
/// few grabs as that allows.
std::vector<TransparentRun> order_transparent(const std::vector<Draw>& draws, GrabMode mode, const Camera& camera);

} // namespace lacquer
