// The parts of platform.h that are the same on every system.
#include "core/base/platform.h"

#include "core/base/error.h"

#include <atomic>
#include <csignal>

namespace lacquer::platform {
namespace {

std::atomic<int> deferred_signal = 0;

void defer(int number) {
    deferred_signal = number;
    std::signal(number, SIG_DFL);
}

/// A signal that is already ignored, as SIGHUP is under nohup, stays ignored.
void handle_termination_signals(void (*handler)(int)) {
    for (const int number : termination_signals)
        if (std::signal(number, handler) == SIG_IGN)
            std::signal(number, SIG_IGN);
}

} // namespace

DeferredTermination::DeferredTermination()
    : watcher_([this](const std::stop_token& done) {
          // A signal handler can safely do little more than set a flag, so this thread polls the flag.
          while (!done.stop_requested() && deferred_signal == 0)
              std::this_thread::sleep_for(std::chrono::milliseconds(20));
          source_.request_stop();
      }) {
    handle_termination_signals(defer);
}

DeferredTermination::~DeferredTermination() {
    handle_termination_signals(SIG_DFL);
    if (deferred_signal != 0)
        std::raise(deferred_signal);
}

std::optional<ProgramResult> run_program(const std::vector<std::string>& arguments, const std::stop_token& stop,
                                         std::string_view input) try {
    Process process(arguments);
    // The program may start to answer before it has read everything, so another thread feeds it.
    std::jthread feeder([&] {
        std::ignore = process.write(input);
        process.end_input();
    });
    std::string output;
    std::array<char, 4096> buffer{};
    while (const std::size_t count = process.read(buffer, stop))
        output.append(buffer.data(), count);
    process.end_input();
    feeder.join();
    const std::optional<int> status = stop.stop_requested() ? std::nullopt : process.wait();
    return status ? std::optional(ProgramResult{*status, std::move(output), process.errors()}) : std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

} // namespace lacquer::platform
