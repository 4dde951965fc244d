#include "app/cli/commands.h"
#include "core/effect/value_json.h"
#include "core/stack/preset_file.h"

namespace lacquer::cli {

int run_resolve(const std::string& preset_name, const Vec3& position, const EffectLibrary& library) {
    Diagnostics diagnostics;
    const Preset preset = load_preset(preset_name, library, diagnostics);
    stop_on_errors(diagnostics);

    Json effects = Json::array();
    for (const ResolvedEffect& entry : resolve(preset, library, position)) {
        Json params = Json::object();
        for (std::size_t i = 0; i < entry.values.size(); ++i) {
            const Param& param = entry.effect->params[i];
            params.set(param.name, value_to_json(param, entry.values[i], fs::path(preset_name).parent_path()));
        }
        effects.add(Json::object()
                        .set("id", entry.id)
                        .set("at", name_of(entry.point))
                        .set("active", entry.active)
                        .set("params", params));
    }
    fmt::print("{}", Json::object().set("effects", effects).text());
    return exit_done;
}

} // namespace lacquer::cli
