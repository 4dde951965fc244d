#include "tests/support/program.h"

#include "core/base/platform.h"
#include "tests/support/temp_folder.h"

namespace lacquer::test {

std::string lacquer_program() {
    const char* const chosen = std::getenv("LACQUER_PROGRAM");
    return chosen ? chosen : LACQUER_PROGRAM;
}

Outcome run_lacquer(const Names& arguments, const Names& environment) {
    const TempFolder folder;
    // Standard error goes to a file, because run_program keeps only its tail.
    Names command{"sh", "-c", R"(exec env "$@" 2>"$0")", folder / "err"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.push_back(lacquer_program());
    command.insert(command.end(), arguments.begin(), arguments.end());
    const auto result = platform::run_program(command);
    return {result ? result->status : -1, result ? result->output : "", read_text(folder / "err")};
}

} // namespace lacquer::test
