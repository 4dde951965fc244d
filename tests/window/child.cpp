#include "tests/window/child.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace lacquer::test {

Child::Child(const Names& command, const std::string& log) {
    std::vector<char*> argv(command.size() + 1);
    std::ranges::transform(command, argv.begin(), [](const std::string& s) { return const_cast<char*>(s.c_str()); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int failure = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw Error("{} cannot be started", command[0]);
}

Child::~Child() {
    if (!status()) {
        signal(SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

void Child::signal(int number) const {
    kill(id_, number);
}

std::optional<int> Child::status() {
    if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -WTERMSIG(raw);
    return status_;
}

} // namespace lacquer::test
