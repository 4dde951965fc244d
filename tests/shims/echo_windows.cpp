// A child process for tests. It prints its arguments as errors, copies its input to its output, and exits with their
// count.
#include "core/base/platform.h"

#include <fcntl.h>
#include <io.h>

int main(int argc, char** argv) {
    const std::vector<std::string> arguments = lacquer::platform::start_program(argc, argv);
    for (const std::string& argument : arguments)
        std::fprintf(stderr, "%s\n", argument.c_str());
    _setmode(_fileno(stdin), _O_BINARY);
    for (int letter = 0; (letter = std::getchar()) != EOF;)
        std::putchar(letter);
    return static_cast<int>(arguments.size());
}
