#pragma once

#include "app/preview/input.h"
#include "core/render/renderer.h"

#include <list>

namespace lacquer::preview {

/// Keeps the picture after each effect, so that a change renders only from that effect on, and undo, bypass and
/// comparing cost nothing. The least recently used pictures go when it is over its budget.
class FrameCache {
public:
    struct Result {
        /// Good until the cache's next call.
        const gl::Target* target = nullptr;
        std::vector<PassReport> passes;
    };

    FrameCache(Renderer& renderer, std::size_t budget_bytes) : renderer_(renderer), budget_(budget_bytes) {}

    /// `plan` must be for this level of the input. It may stop short, in the middle of an effect.
    Result render(const Input& input, std::size_t level, const FramePlan& plan, const std::stop_token& stop = {},
                  const std::function<void(double)>& progress = {});

    /// The passes of `plan` that render() would have to run.
    [[nodiscard]] std::span<const Pass> missing_passes(const Input& input, std::size_t level,
                                                       const FramePlan& plan) const;

    [[nodiscard]] std::size_t held_bytes() const { return pool_.held_bytes(); }

private:
    /// All that a picture depends on.
    struct Recipe {
        std::uint64_t input;
        std::size_t level;
        double pixel_scale = 0;
        double time = 0;
        std::vector<Pass> passes;

        bool operator==(const Recipe&) const = default;
    };

    struct Entry {
        Recipe recipe;
        gl::Lease target;
        std::vector<PassReport> passes;
    };

    /// Of the plan's first `count` passes.
    static Recipe recipe_of(const Input& input, std::size_t level, const FramePlan& plan, std::size_t count);
    /// The furthest picture along the plan that is held and can be carried on from.
    [[nodiscard]] std::list<Entry>::const_iterator furthest(const Input& input, std::size_t level,
                                                            const FramePlan& plan) const;
    void make_room(std::size_t bytes);

    Renderer& renderer_;
    std::size_t budget_;
    gl::TargetPool pool_;
    /// The most recently used first.
    std::list<Entry> entries_;
};

} // namespace lacquer::preview
