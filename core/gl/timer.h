#pragma once

#include "core/gl/object.h"

#include <chrono>
#include <vector>

namespace lacquer::gl {

/// Times stretches of GL work.
class Timer {
public:
    /// A software renderer's queries miss compute work, so there it waits for the work and reads the CPU's clock.
    explicit Timer(bool is_gpu) : is_gpu_(is_gpu) {}

    void begin();
    void end();

    /// Waits for the work. One figure for each stretch.
    [[nodiscard]] std::vector<double> milliseconds() const;

private:
    bool is_gpu_;
    std::vector<Object<GL_QUERY>> queries_;
    std::vector<double> clocked_ms_;
    std::chrono::steady_clock::time_point start_;
};

} // namespace lacquer::gl
