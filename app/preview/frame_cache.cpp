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
        if (pass.mask)
            shift(*pass.mask);
        for (auto& read : pass.reads)
            shift(read.second);
        std::ranges::for_each(pass.releases, shift);
        std::erase(pass.releases, frame_input);
    }
    return part;
}

} // namespace

FrameCache::Recipe FrameCache::recipe_of(const PreviewPlan& plan, std::size_t count) {
    Recipe recipe{plan.input->id, plan.level, plan.files_revision};
    const auto take = [&](std::span<const Pass> passes) {
        if (!passes.empty())
            recipe.pixel_scale = plan.effects.frame.pixel_scale;
        const bool has_past = std::ranges::any_of(passes, [](const Pass& pass) { return !pass.keeps.empty(); });
        if (has_past)
            recipe.take = plan.take;
        if (has_past || std::ranges::any_of(passes, &Pass::is_animated))
            recipe.time = plan.effects.frame.time;
        return std::vector(passes.begin(), passes.end());
    };
    if (plan.scene) {
        recipe.setup = plan.scene->setup;
        for (const SceneStep& step : plan.scene->steps)
            recipe.steps.emplace_back(step.kind, take(step.effects.passes));
    }
    recipe.passes = take(std::span(plan.effects.passes).first(count));
    return recipe;
}

bool FrameCache::give_one_picture(const PreviewPlan& a, const PreviewPlan& b) {
    return recipe_of(a, a.effects.passes.size()) == recipe_of(b, b.effects.passes.size());
}

std::list<FrameCache::Entry>::const_iterator FrameCache::furthest(const PreviewPlan& plan) const {
    const std::vector<Pass>& passes = plan.effects.passes;
    for (std::size_t count = passes.size() + 1; count-- > 0;) {
        if (count != 0 && count != passes.size() && !passes[count - 1].finishes)
            continue;
        if (const auto found = std::ranges::find(entries_, recipe_of(plan, count), &Entry::recipe);
            found != entries_.end())
            return found;
    }
    return entries_.end();
}

std::span<const Pass> FrameCache::missing_passes(const PreviewPlan& plan) const {
    const auto held = furthest(plan);
    return std::span(plan.effects.passes).subspan(held == entries_.end() ? 0 : held->recipe.passes.size());
}

double FrameCache::missing_scene_work(const PreviewPlan& plan) const {
    return plan.scene && furthest(plan) == entries_.end() ? plan.scene->work() : 0;
}

FrameCache::Entry FrameCache::make_start(const PreviewPlan& plan, RunOptions options) {
    Entry entry{recipe_of(plan, 0)};
    make_room(frame_target(plan.effects.frame).bytes());
    options.report = &entry.passes;
    Picture picture = plan.scene ? renderer_.draw_scene(*plan.scene, pool_, options)
                                 : make_picture(plan.input->levels[plan.level], pool_);
    if (plan.input->depth)
        give_depth(picture, *plan.input->depth, pool_);
    entry.start = std::make_shared<Picture>(std::move(picture));
    return entry;
}

FrameCache::Result FrameCache::render(const PreviewPlan& plan, const RunOptions& options) {
    pool_.next_frame();
    double work_done = missing_scene_work(plan);
    const double all_work = std::max(work_done + work_of(missing_passes(plan)), 1.0);
    if (const auto held = furthest(plan); held != entries_.end())
        entries_.splice(entries_.begin(), entries_, held);
    else
        entries_.push_front(make_start(plan, options.part(0, work_done / all_work)));

    while (entries_.front().recipe.passes.size() < plan.effects.passes.size()) {
        make_room(frame_target(plan.effects.frame).bytes());
        const Entry& last = entries_.front();
        const FramePlan part = effect_at(plan.effects, last.recipe.passes.size());
        FrameTextures textures = last.start->textures();
        textures.color = last.target().texture.id();

        std::vector<PassReport> report;
        RunOptions run = options.part(work_done / all_work, (work_done + work_of(part.passes)) / all_work);
        run.report = &report;
        gl::Lease result = renderer_.executor().run(part, textures, pool_, run);
        work_done += work_of(part.passes);
        report.insert(report.begin(), last.passes.begin(), last.passes.end());
        entries_.push_front({recipe_of(plan, last.recipe.passes.size() + part.passes.size()), last.start,
                             std::move(result), std::move(report)});
    }
    return {&entries_.front().target(), entries_.front().passes, entries_.front().start->depth.get()};
}

void FrameCache::make_room(std::size_t bytes) {
    constexpr std::size_t most_entries = 256;
    while (entries_.size() > 1 && (pool_.lent_bytes() + bytes > budget_ || entries_.size() >= most_entries))
        entries_.pop_back();
}

} // namespace lacquer::preview
