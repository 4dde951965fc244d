#include "core/exchange/schema.h"
#include "app/cli/commands.h"

namespace lacquer::cli {

int run_schema(const EffectLibrary& library) {
    fmt::print("{}", preset_schema(library).text());
    return exit_done;
}

} // namespace lacquer::cli
