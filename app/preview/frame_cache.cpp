#include "app/preview/frame_cache.h"

#include <algorithm>

namespace lacquer::preview {
namespace {

/// The passes from `first` through the end of that effect, as a plan of their own.
FramePlan effect_at(const FramePlan& plan, std::size_t first) {
    FramePlan part{plan.frame};
    const auto shift = [&](PictureId& id) { id -= static_cast<PictureId>(first); };
    for (std::size_t i = first; i < plan.passes.size() && (i == first || !plan.passes[i - 1].finishes); ++i) {
        Pass& pass = part.passes.emplace_back(plan.passes[i]);
        shift(pass.input);
        shift(pass.source);
        for (auto& read : pass.reads)
            shift(read.second);
        std::ranges::for_each(pass.releases, shift);
        std::erase(pass.releases, frame_input);
    }
    return part;
}

} // namespace

FrameCache::Recipe FrameCache::recipe_of(const Input& input, std::size_t level, const FramePlan& plan,
                                         std::size_t count) {
    Recipe recipe{input.id, level};
    for (const Pass& pass : std::span(plan.passes).first(count)) {
        recipe.pixel_scale = plan.frame.pixel_scale;
        if (pass.is_animated())
            recipe.time = plan.frame.time;
        recipe.passes.push_back(pass);
    }
    return recipe;
}

std::list<FrameCache::Entry>::const_iterator FrameCache::furthest(const Input& input, std::size_t level,
                                                                  const FramePlan& plan) const {
    for (std::size_t count = plan.passes.size() + 1; count-- > 0;) {
        if (count != 0 && count != plan.passes.size() && !plan.passes[count - 1].finishes)
            continue;
        if (const auto found = std::ranges::find(entries_, recipe_of(input, level, plan, count), &Entry::recipe);
            found != entries_.end())
            return found;
    }
    return entries_.end();
}

std::span<const Pass> FrameCache::missing_passes(const Input& input, std::size_t level, const FramePlan& plan) const {
    const auto held = furthest(input, level, plan);
    return std::span(plan.passes).subspan(held == entries_.end() ? 0 : held->passes.size());
}

FrameCache::Result FrameCache::render(const Input& input, std::size_t level, const FramePlan& plan,
                                      const std::stop_token& stop, const std::function<void(double)>& progress) {
    pool_.next_frame();
    const std::size_t frame_bytes = frame_target(plan.frame).bytes();
    if (const auto held = furthest(input, level, plan); held != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, held);
    } else {
        make_room(frame_bytes);
        entries_.push_front({recipe_of(input, level, plan, 0), make_picture(input.levels[level], pool_).target});
    }

    const double all_work = work_of(missing_passes(input, level, plan));
    double work_done = 0;
    while (entries_.front().passes.size() < plan.passes.size()) {
        std::vector<PassReport> passes = entries_.front().passes;
        const FramePlan part = effect_at(plan, passes.size());
        const auto report_progress = [&](double fraction) {
            if (progress)
                progress((work_done + fraction * work_of(part.passes)) / all_work);
        };
        make_room(frame_bytes);
        std::vector<PassReport> report;
        gl::Lease result = renderer_.executor().run(part, {.color = entries_.front().target->texture.id()}, pool_,
                                                    {.report = &report, .stop = stop, .progress = report_progress});
        work_done += work_of(part.passes);
        passes.insert(passes.end(), report.begin(), report.end());
        entries_.push_front({recipe_of(input, level, plan, passes.size()), std::move(result), std::move(passes)});
    }
    return {entries_.front().target.get(), entries_.front().passes};
}

void FrameCache::make_room(std::size_t bytes) {
    constexpr std::size_t most_entries = 256;
    while (entries_.size() > 1 && (pool_.lent_bytes() + bytes > budget_ || entries_.size() >= most_entries))
        entries_.pop_back();
}

} // namespace lacquer::preview
