#pragma once

#include "core/base/files.h"

#include <optional>

namespace lacquer::cli {

/// What `render -o` means: one file, a folder, or a pattern with a number in it.
class OutputNames {
public:
    /// `format` is the extension for files in a folder; empty for PNG.
    OutputNames(const std::string& output, const std::string& format);

    [[nodiscard]] bool is_one_file() const { return kind_ == Kind::file; }

    /// A pattern takes the frame's number, or without frames the input's position, from 0.
    [[nodiscard]] fs::path name(const std::string& input, std::size_t position, std::optional<int> frame) const;

private:
    enum class Kind { file, folder, pattern };

    Kind kind_ = Kind::file;
    std::string before_;
    std::string after_;
    int digits_ = 1;
};

} // namespace lacquer::cli
