#include "app/cli/commands.h"
#include "core/effect/effect_template.h"
#include "core/effect/manifest.h"

namespace lacquer::cli {

int run_new_effect(const std::string& name_or_folder) {
    const fs::path given(name_or_folder);
    const fs::path folder = resolved_path(given.has_parent_path() ? given : user_effects_folder() / given);
    const fs::path shader = write_effect_template(folder);
    fmt::print("{}: {}\n", default_effect_id(folder), shader.string());
    return exit_done;
}

} // namespace lacquer::cli
