#pragma once

#include "core/base/text.h"

#include <optional>

namespace lacquer::test {

/// A process that the test has started. It is killed at the end of the test.
class Child {
public:
    /// Its output and errors go to `log`.
    Child(const Names& command, const std::string& log);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    void signal(int number) const;
    /// Empty while it runs, and below 0 the signal that ended it.
    std::optional<int> status();

private:
    int id_ = 0;
    std::optional<int> status_;
};

} // namespace lacquer::test
