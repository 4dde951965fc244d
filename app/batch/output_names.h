#pragma once

#include "app/batch/number_pattern.h"
#include "core/base/text.h"

namespace lacquer::batch {

/// Of pictures, and then of videos.
Names output_extensions();

/// What `render -o` means: one file, a folder, or a pattern with a number in it.
class OutputNames {
public:
    /// `format` is the extension for files in a folder; empty for PNG.
    OutputNames(const std::string& output, const std::string& format);

    [[nodiscard]] bool is_one_file() const { return !pattern_ && folder_extension_.empty(); }
    [[nodiscard]] bool is_folder() const { return !folder_extension_.empty(); }
    [[nodiscard]] bool are_videos() const;

    /// A pattern takes the frame's number, or without frames the input's position, from 0.
    [[nodiscard]] fs::path name(const std::string& input, std::size_t position, std::optional<int> frame) const;

private:
    std::string output_;
    std::optional<NumberPattern> pattern_;
    std::string folder_extension_;
};

} // namespace lacquer::batch
