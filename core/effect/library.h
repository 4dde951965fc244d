#pragma once

#include "core/base/diagnostics.h"
#include "core/effect/effect.h"

#include <map>

namespace lacquer {

/// Every effect that a preset may name. Stacks and plans point into it, so it must outlive them.
class EffectLibrary {
public:
    /// Starts with the built-in effects.
    EffectLibrary();

    /// Adds each effect folder inside `folder`, or `folder` itself if it is one. A broken one is noted and left out.
    void add_folder(const fs::path& folder, Diagnostics& diagnostics);
    void add(Effect effect);

    [[nodiscard]] const Effect* find(std::string_view id) const;
    /// In default running order.
    [[nodiscard]] std::vector<const Effect*> all() const;
    [[nodiscard]] Names ids() const;

private:
    std::map<std::string, Effect, std::less<>> effects_;
};

/// Describes a preset's `scene`, its lighting set-up, in the form of an effect with the id "scene".
const Effect& scene_settings();

} // namespace lacquer
