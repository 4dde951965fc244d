#pragma once

#include "core/image/image.h"

#include <string>

namespace lacquer::preview {

/// An open image. It never changes, so threads share it freely.
struct Input {
    /// `source` is a file, or the sample picture's name.
    Input(std::string source, Image image);

    [[nodiscard]] const Image& image() const { return levels.front(); }
    [[nodiscard]] Size size() const { return image().size(); }

    std::string name;
    /// Differs for each loading, even of the same file.
    std::uint64_t id;
    bool opaque;
    /// The image, then ever smaller copies of it for drafts and thumbnails.
    std::vector<Image> levels;
};

} // namespace lacquer::preview
