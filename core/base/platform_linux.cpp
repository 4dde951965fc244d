#include "core/base/platform.h"

#include "core/base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

namespace lacquer::platform {
namespace fs = std::filesystem;
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
    // The XDG specification has relative paths ignored.
    const fs::path chosen = environment(variable);
    return (chosen.is_absolute() ? chosen : home_folder() / under_home) / "lacquer";
}

std::string read_until_closed(int descriptor, const std::stop_token& stop) {
    constexpr int poll_ms = 100;
    std::string text;
    std::array<char, 4096> buffer{};
    while (!stop.stop_requested()) {
        pollfd readable{.fd = descriptor, .events = POLLIN};
        if (poll(&readable, 1, poll_ms) <= 0)
            continue;
        const ssize_t count = read(descriptor, buffer.data(), buffer.size());
        if (count <= 0)
            break;
        text.append(buffer.data(), count);
    }
    return text;
}

} // namespace

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

int process_id() {
    return getpid();
}

bool has_display() {
    return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
}

fs::path home_folder() {
    const fs::path home = environment("HOME");
    return home.is_absolute() ? home : fs::temp_directory_path();
}

fs::path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

fs::path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

FileLock::FileLock(const fs::path& path) : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        close(descriptor_);
        descriptor_ = -1;
    }
}

FileLock::~FileLock() {
    if (held())
        close(descriptor_);
}

bool is_on_path(const std::string& program) {
    const std::string folders = environment("PATH");
    return std::ranges::any_of(split(folders, ':'), [&](std::string_view folder) {
        return access((fs::path(folder) / program).c_str(), X_OK) == 0;
    });
}

std::optional<ProgramResult> run_program(const std::vector<std::string>& arguments, const std::stop_token& stop) {
    std::vector<char*> argv(arguments.size() + 1);
    std::ranges::transform(arguments, argv.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });

    std::array<int, 2> pipe_ends{};
    if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0)
        return std::nullopt;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const bool started = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(pipe_ends[1]);
    std::string output = read_until_closed(pipe_ends[0], stop);
    close(pipe_ends[0]);
    if (!started)
        return std::nullopt;

    if (stop.stop_requested())
        kill(child, SIGTERM);
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status))
        return std::nullopt;
    return ProgramResult{WEXITSTATUS(status), std::move(output)};
}

} // namespace lacquer::platform
