#include "app/cli/commands.h"
#include "core/stack/preset_file.h"

namespace lacquer::cli {

int run_export(const std::string& preset_name, const fs::path& output, const EffectLibrary& library) {
    if (extension_of(output) != "json")
        throw UsageError("-o {}: expected a name ending in .json", output.string());
    refuse_to_overwrite(output, {resolved_path(preset_name)});

    Diagnostics found;
    const Preset preset = load_preset(preset_name, library, found);
    // What has an unknown name is written back as it was, so it need not stop the export.
    Diagnostics diagnostics;
    for (const Diagnostic& diagnostic : found.all())
        diagnostics.add(diagnostic.severity == Severity::error ? Severity::error : Severity::warning,
                        diagnostic.message);
    stop_on_errors(diagnostics);
    save_preset(preset, output, library_for(preset, library));
    return exit_done;
}

} // namespace lacquer::cli
