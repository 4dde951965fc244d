#pragma once

#include "core/base/files.h"

#include <optional>

namespace lacquer::batch {

/// A name such as "f_%04d.png". Only %d and %0Nd in the file's own name are special.
struct NumberPattern {
    std::string before;
    std::string after;
    int digits = 1;

    static std::optional<NumberPattern> parse(const std::string& text);
    /// The same, unless a file has that very name.
    static std::optional<NumberPattern> of_input(const std::string& text);

    [[nodiscard]] std::string name(std::size_t number) const;
    /// The numbers that have a file, rising.
    [[nodiscard]] std::vector<int> existing() const;
};

} // namespace lacquer::batch
