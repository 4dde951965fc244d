#pragma once

#include "core/plan/frame_plan.h"
#include "core/stack/blend.h"

namespace lacquer {

struct PlanOptions {
    RenderPath path = RenderPath::tuned;
    DeviceInfo device;
    /// The injection points to plan. Where nothing is drawn between them, one plan spans several and fuses across.
    InjectionPoint first = injection_points.front();
    InjectionPoint last = injection_points.back();
};

/// Turns the active effects into passes. It never reorders them.
FramePlan plan_frame(const ResolvedStack& stack, const FrameInfo& frame, const PlanOptions& options = {});

} // namespace lacquer
