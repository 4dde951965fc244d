#include "core/base/platform.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <utility>

namespace lacquer::platform {
namespace fs = std::filesystem;
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
    // The XDG specification says to ignore relative paths.
    const fs::path chosen = environment(variable);
    return (chosen.is_absolute() ? chosen : home_folder() / under_home) / "lacquer";
}

} // namespace

const std::array<int, 3> termination_signals{SIGINT, SIGTERM, SIGHUP};

const char* const how_to_get_ffmpeg =
    "on Debian run \"sudo apt install ffmpeg\", or get it from https://ffmpeg.org/download.html";
const char* const how_to_get_opengl =
    "Update the graphics driver, or render on the CPU with Mesa's llvmpipe (Debian: libegl-mesa0 and libgl1-mesa-dri)";

Names start_program(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

fs::path absolute_path(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored);
}

fs::path canonical_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = absolute_path(path);
    const fs::path resolved = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : resolved;
}

std::FILE* open_file(const fs::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

std::optional<std::int64_t> write_time(const fs::path& path) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(path, error);
    return error ? std::nullopt : std::optional(time.time_since_epoch().count());
}

bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

int process_id() {
    return getpid();
}

std::size_t memory_bytes() {
    const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    std::size_t limit = 0;
    return std::ifstream("/sys/fs/cgroup/memory.max") >> limit ? std::min(installed, limit) : installed;
}

bool has_display() {
    return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
}

bool is_terminal(std::FILE* file) {
    return isatty(fileno(file)) != 0;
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

fs::path cache_folder() {
    return xdg_folder("XDG_CACHE_HOME", ".cache");
}

fs::path executable_path() {
    return fs::read_symlink("/proc/self/exe");
}

void* load_symbol(const std::string& library, const char* name) {
    void* const handle = dlopen(library.c_str(), RTLD_NOW);
    void* const function = handle ? dlsym(handle, name) : nullptr;
    if (!function)
        throw Error("{}", dlerror());
    return function;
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

struct Process::Handles {
    pid_t id = 0;
    int socket = -1;
    int errors = -1;
};

Process::Process(const std::vector<std::string>& arguments) : handles_(std::make_unique<Handles>()) {
    std::vector<char*> argv(arguments.size() + 1);
    std::ranges::transform(arguments, argv.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });

    // This uses a socket because writing to a pipe whose reader has exited would raise SIGPIPE in this process.
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    handles_->socket = ends[0];
    handles_->errors = memfd_create("errors", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO) |
                  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) |
                  posix_spawn_file_actions_adddup2(&actions, handles_->errors, STDERR_FILENO);
    if (failure == 0)
        failure = posix_spawnp(&handles_->id, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) {
        close(handles_->socket);
        close(handles_->errors);
        throw Error("{} cannot be started: {}", arguments[0], std::generic_category().message(failure));
    }
}

Process::~Process() {
    if (handles_->id != 0) {
        kill(handles_->id, SIGKILL);
        wait();
    }
    close(handles_->socket);
    close(handles_->errors);
}

std::size_t Process::read(std::span<char> buffer, const std::stop_token& stop) const {
    constexpr int poll_ms = 100;
    std::size_t filled = 0;
    while (filled < buffer.size() && !stop.stop_requested()) {
        pollfd readable{.fd = handles_->socket, .events = POLLIN};
        if (poll(&readable, 1, poll_ms) <= 0)
            continue;
        const ssize_t count = recv(handles_->socket, &buffer[filled], buffer.size() - filled, 0);
        if (count <= 0)
            break;
        filled += count;
    }
    return filled;
}

bool Process::write(std::span<const char> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = send(handles_->socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
    return true;
}

void Process::end_input() const {
    shutdown(handles_->socket, SHUT_WR);
}

std::optional<int> Process::wait() {
    end_input();
    int status = 0;
    const bool exited =
        handles_->id != 0 && waitpid(std::exchange(handles_->id, 0), &status, 0) > 0 && WIFEXITED(status);
    return exited ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

std::string Process::errors() const {
    std::string text(4096, '\0');
    const off_t start = std::max<off_t>(lseek(handles_->errors, 0, SEEK_CUR) - std::ssize(text), 0);
    text.resize(std::max<ssize_t>(pread(handles_->errors, text.data(), text.size(), start), 0));
    return text;
}

} // namespace lacquer::platform
