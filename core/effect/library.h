#pragma once

#include "core/base/diagnostics.h"
#include "core/effect/effect.h"

#include <map>
#include <memory>
#include <mutex>

namespace lacquer {

/// Where a folder of effects was specified. If two effects have the same id, the origin listed later here wins.
enum class EffectOrigin { user_folder, preset, command_line };

/// All effects that a preset may use. Copies of a library share their Effect objects. Resolved stacks and frame plans
/// point to those objects, so at least one copy must outlive them.
class EffectLibrary {
public:
    /// Starts with the built-in effects.
    EffectLibrary();

    /// Adds the effect folders and ISF files in `folder`, which may itself be a single effect. An effect that fails to
    /// load is reported and skipped.
    void add_folder(const fs::path& folder, Diagnostics& diagnostics, EffectOrigin origin = EffectOrigin::command_line);
    void add(Effect effect, EffectOrigin origin = EffectOrigin::command_line);
    /// Returns a copy with a preset's effect paths added.
    [[nodiscard]] EffectLibrary with(const std::vector<fs::path>& effect_paths, Diagnostics& diagnostics) const;
    /// After a reload, reuses the Effect objects of `older` for effects that are unchanged or that no longer load.
    void reuse_from(const EffectLibrary& older);

    [[nodiscard]] const Effect* find(std::string_view id) const;
    /// Returns the effect's form for one of reduced_resolutions, or the effect itself if it has none.
    [[nodiscard]] const Effect* find(std::string_view id, double resolution) const;
    /// Returns the effects in their default running order.
    [[nodiscard]] std::vector<const Effect*> all() const;
    [[nodiscard]] Names ids() const;
    /// Returns the error message of each folder or file that failed to load.
    [[nodiscard]] const std::map<fs::path, std::string>& load_errors() const { return load_errors_; }
    /// Returns the load error of the folder or file whose name implies this id, or an empty string.
    [[nodiscard]] std::string load_error_of(std::string_view id) const;

    /// Returns the resolved paths of the files that custom effects were read from, or failed to be, and of their
    /// images.
    [[nodiscard]] std::set<fs::path> files() const;

private:
    /// These are made when they are first asked for, by whichever thread does so.
    struct ReducedForms {
        std::mutex mutex;
        std::map<double, Effect> by_resolution;
    };

    struct Entry {
        std::shared_ptr<const Effect> effect;
        EffectOrigin origin;
        std::shared_ptr<ReducedForms> reduced = std::make_shared<ReducedForms>();
    };

    std::map<std::string, Entry, std::less<>> effects_;
    std::map<fs::path, std::string> load_errors_;
    /// Every effect folder and ISF file that add_folder() has found.
    std::set<fs::path> sources_;
};

/// Reads an effect from a folder of the resources that are compiled in.
Effect read_built_in_effect(const fs::path& path);

/// Returns the per-user folder whose effects are available to every command and to the editor.
fs::path user_effects_folder();

/// Describes a preset's `scene`, its lighting set-up, in the form of an effect with the id "scene".
const Effect& scene_settings();

/// Describes an override's `mask`, and the passes that make it, in the form of an effect with the id "mask".
const Effect& mask_settings();

/// Returns the mask's parameters under the names that an override uses, such as "mask.invert".
const std::vector<Param>& mask_params();

} // namespace lacquer
