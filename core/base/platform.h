#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

/// Operating system services that the standard library does not provide, or gets wrong on one system.
/// The files named *_linux.cpp and *_windows.cpp implement them. All text is UTF-8.
namespace lacquer::platform {

/// Prepares the standard streams, and returns the program's arguments after its own name. Where no shell expands
/// wildcards, this does.
std::vector<std::string> start_program(int argc, char** argv);

/// These complete an error message with what the user should do.
extern const char* const how_to_get_ffmpeg;
extern const char* const how_to_get_opengl;

/// Like std::filesystem::absolute, which loses the start of a network path under MinGW.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Returns the system's own spelling of a path as far as it exists, with links resolved.
std::filesystem::path canonical_path(const std::filesystem::path& path);

/// Opens a file as std::fopen does.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);
/// Renames a file over another in one step.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Returns when a file was last written, in a unit that is finer than a second, or nullopt if it is missing.
std::optional<std::int64_t> write_time(const std::filesystem::path& path);

/// Waits until the file's bytes are on the disk. On failure it sets errno.
bool flush_to_disk(std::FILE* file);

int process_id();
/// Returns the machine's memory, or the limit of the container that this process runs in if that is less.
std::size_t memory_bytes();
bool has_display();
bool is_terminal(std::FILE* file);

/// These return Lacquer's per-user folders, which may not exist yet.
std::filesystem::path config_folder();
std::filesystem::path data_folder();
std::filesystem::path state_folder();
std::filesystem::path cache_folder();
std::filesystem::path home_folder();
std::filesystem::path executable_path();

/// Looks up a function in a shared library, which stays loaded. Throws an Error if either is missing.
void* load_symbol(const std::string& library, const char* name);

/// An exclusive lock on a file. The system releases it when the process exits, even after a crash.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    [[nodiscard]] bool held() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

extern const std::array<int, 3> termination_signals;

/// While this object exists, Ctrl+C or a termination signal only requests a stop through token(). The destructor then
/// terminates the process. A second signal of the same kind terminates it immediately.
class DeferredTermination {
public:
    DeferredTermination();
    DeferredTermination(const DeferredTermination&) = delete;
    DeferredTermination& operator=(const DeferredTermination&) = delete;
    ~DeferredTermination();

    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread watcher_;
};

/// On Windows, Lacquer's own folder counts too, and the current folder does not.
bool is_on_path(const std::string& program);

/// A child process, started without a shell, whose standard input and output are connected to this object. The
/// destructor kills it if it is still running.
class Process {
public:
    /// Throws an Error if it cannot be started.
    explicit Process(const std::vector<std::string>& arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Reads until the buffer is full, the output ends or a stop is requested. Returns the number of bytes read.
    std::size_t read(std::span<char> buffer, const std::stop_token& stop = {}) const;
    /// Returns false if the process has stopped reading.
    [[nodiscard]] bool write(std::span<const char> bytes) const;
    void end_input() const;
    /// Closes the process's input and waits for it. Returns its exit status, or nullopt if a signal killed it.
    std::optional<int> wait();
    /// Returns the last 4 KiB that the process wrote to its standard error.
    [[nodiscard]] std::string errors() const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

struct ProgramResult {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs a program without a shell and waits for it. Returns nullopt if it could not start, was killed, or a stop was
/// requested. `input` is its standard input.
std::optional<ProgramResult> run_program(const std::vector<std::string>& arguments, const std::stop_token& stop = {},
                                         std::string_view input = {});

} // namespace lacquer::platform
