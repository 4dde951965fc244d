#pragma once

#include "core/base/files.h"
#include "core/gl/object.h"

#include <list>

namespace lacquer {

/// The files of image parameters as textures, with mipmaps, repeating. The last used few are kept.
class ImageTextures {
public:
    /// White for an empty path. Throws an Error for a file that cannot be read. A file that has changed is read again.
    GLuint get(const fs::path& file, bool raw);

private:
    struct Entry {
        std::tuple<fs::path, bool, fs::file_time_type> source;
        gl::Texture texture;
    };

    std::list<Entry> entries_;
};

} // namespace lacquer
