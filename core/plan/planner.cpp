#include "core/plan/planner.h"

#include "core/base/limits.h"
#include "core/base/srgb.h"

#include <algorithm>
#include <cmath>

namespace lacquer {
namespace {

/// Sizes may leave their range here: that is what makes a look hold at any resolution.
Values scale_sizes(const Effect& effect, Values values, double scale) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        auto* numbers = std::get_if<Numbers>(&values[i]);
        if (!numbers || !effect.params[i].is_size())
            continue;
        for (double& size : *numbers) {
            const bool whole = effect.params[i].type == ParamType::integer && size != 0;
            size = whole ? std::copysign(std::max(1.0, std::round(std::abs(size) * scale)), size) : size * scale;
        }
    }
    return values;
}

int whole(const Expression& expression, const Scope& scope, int least, int most) {
    return static_cast<int>(std::clamp<double>(std::floor(expression.evaluate(scope)), least, most));
}

Size evaluate(const Extent& extent, const Scope& scope) {
    return {whole(extent[0], scope, 1, limits::image_side), whole(extent[1], scope, 1, limits::image_side)};
}

/// An effect instance as this frame sees it.
struct Instance {
    const ResolvedEffect& resolved;
    Values values;
    Scope scope;

    [[nodiscard]] Stage stage(const PassSpec& spec) const {
        const Effect& effect = *resolved.effect;
        Stage result{resolved.id, &effect, &spec, resolved.active, resolved.active ? effect.mix.evaluate(scope) : 0};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Param& param = effect.params[i];
            if (const auto* file = std::get_if<fs::path>(&values[i])) {
                result.uniforms.push_back(
                    {param.name, param.type, {}, resolved.active ? *file : fs::path(), param.raw});
                result.uniforms.push_back({"has_" + param.name, ParamType::boolean, {file->empty() ? 0.0 : 1.0}});
            }
            if (component_count(param.type) == 0)
                continue;
            Numbers numbers = std::get<Numbers>(values[i]);
            if (param.type == ParamType::color && !param.raw)
                std::ranges::transform(numbers, numbers.begin(), srgb_to_linear);
            result.uniforms.push_back({param.name, param.type, numbers});
        }
        for (const auto& [name, expression] : spec.values)
            result.uniforms.push_back({name, ParamType::real, {expression.evaluate(scope)}});
        return result;
    }
};

class Planner {
public:
    Planner(const FrameInfo& frame, const PlanOptions& options) : plan_{frame}, options_(options) {}

    void add(const ResolvedEffect& resolved) {
        const Effect& effect = *resolved.effect;
        const bool fuses = effect.is_per_pixel() && options_.path == RenderPath::tuned;
        if (effect.passes.empty() || (!resolved.active && !fuses))
            return;
        Instance instance{resolved, scale_sizes(effect, resolved.values, plan_.frame.pixel_scale)};
        instance.scope = pass_scope(effect, instance.values, plan_.frame, options_.device);
        if (!effect.is_per_pixel()) {
            add_passes(instance);
            return;
        }
        if (!fuses || plan_.passes.empty())
            plan_.passes.push_back(next_pass());
        plan_.passes.back().fused.push_back(instance.stage(effect.passes.front()));
    }

    FramePlan finish() && {
        drop_idle_pass();
        for (Pass& pass : plan_.passes)
            if (!pass.host)
                pass.name = join(pass.effects(), " + ");
        mark_releases();
        return std::move(plan_);
    }

private:
    /// What each of an effect's passes has written so far, by pass name.
    using Written = std::map<std::string, std::vector<PictureId>>;

    [[nodiscard]] PictureId latest() const { return static_cast<PictureId>(plan_.passes.size()) - 1; }

    [[nodiscard]] Pass next_pass() const {
        // A software renderer draws fragments a little faster than it runs compute shaders.
        const bool tuned_draws = options_.path == RenderPath::tuned && !options_.device.is_gpu;
        return {.compute = options_.path != RenderPath::fragment && !tuned_draws,
                .input = latest(),
                .source = latest(),
                .target = frame_target(plan_.frame)};
    }

    /// A pass that was opened for per-pixel effects, all of which turned out neutral.
    void drop_idle_pass() {
        if (!plan_.passes.empty() && plan_.passes.back().effects().empty())
            plan_.passes.pop_back();
    }

    [[nodiscard]] const std::vector<PassSpec>& choose_form(const Instance& instance) const {
        if (options_.path == RenderPath::tuned)
            for (const TunedForm& form : instance.resolved.effect->tuned)
                if (form.when.holds(instance.scope))
                    return form.passes;
        return instance.resolved.effect->passes;
    }

    void add_passes(Instance& instance) {
        drop_idle_pass();
        const std::vector<PassSpec>& specs = choose_form(instance);
        const PictureId input = latest();
        Written written;
        for (const PassSpec& spec : specs) {
            const bool is_last = &spec == &specs.back();
            instance.scope[pass_index_name] = 0;
            const int repeats = whole(spec.repeat, instance.scope, is_last ? 1 : 0, limits::pass_repeats);
            for (int index = 0; index < repeats; ++index) {
                instance.scope[pass_index_name] = index;
                Pass pass = make_pass(instance, spec, input, written);
                pass.finishes = is_last && index == repeats - 1;
                if (repeats > 1)
                    pass.name += fmt::format(" {}", index + 1);
                plan_.passes.push_back(std::move(pass));
                written[spec.name].push_back(latest());
            }
        }
    }

    [[nodiscard]] Pass make_pass(const Instance& instance, const PassSpec& spec, PictureId input,
                                 Written& written) const {
        const Scope& scope = instance.scope;
        Pass pass = next_pass();
        pass.name = instance.resolved.id + (spec.name == "main" ? "" : "/" + spec.name);
        pass.host = instance.stage(spec);
        pass.compute |= spec.compute_only;
        pass.input = input;
        if (pass.source != input) {
            const PassSpec& before = *plan_.passes.back().host->spec;
            pass.source_is_picture = !before.size && !before.format;
        }
        for (const auto& [name, repeat] : spec.reads) {
            const std::vector<PictureId>& pictures = written[name];
            const int last = static_cast<int>(pictures.size()) - 1;
            pass.reads[name] = pictures.empty() ? input : pictures[whole(repeat, scope, 0, last)];
        }
        if (spec.size)
            pass.target.size = evaluate(*spec.size, scope);
        pass.target.format = spec.format.value_or(pass.target.format);
        for (const auto& [name, expression] : spec.constants)
            pass.constants[name] = whole(expression, scope, -1'000'000, 1'000'000);
        if (spec.kind == PassKind::kernel) {
            pass.group = evaluate(spec.group, scope);
            pass.tile = evaluate(spec.tile, scope);
        }
        pass.loops = std::max(1.0, spec.loops.evaluate(scope));
        return pass;
    }

    void mark_releases() {
        std::set<PictureId> read_later{frame_input};
        for (std::size_t i = plan_.passes.size(); i-- > 0;) {
            Pass& pass = plan_.passes[i];
            std::vector<PictureId> pictures{pass.input, pass.source};
            for (const auto& read : pass.reads)
                pictures.push_back(read.second);
            for (const PictureId picture : pictures)
                if (read_later.insert(picture).second)
                    pass.releases.push_back(picture);
        }
    }

    FramePlan plan_;
    PlanOptions options_;
};

} // namespace

FramePlan plan_frame(const ResolvedStack& stack, const FrameInfo& frame, const PlanOptions& options) {
    Planner planner(frame, options);
    for (const ResolvedEffect& resolved : stack)
        if (resolved.point >= options.first && resolved.point <= options.last)
            planner.add(resolved);
    FramePlan plan = std::move(planner).finish();
    if (!plan.passes.empty() && frame.pixel_scale > limits::pixel_scale)
        throw Error("the picture is {:.0f} times as high as the preset's reference_height; the limit is {}",
                    frame.pixel_scale, limits::pixel_scale);
    return plan;
}

} // namespace lacquer
