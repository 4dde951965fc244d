#pragma once

#include "core/gl/object.h"
#include "core/plan/uniform.h"

#include <list>

namespace lacquer {

/// An LRU cache of the textures for image, curve, gradient, LUT and material-set parameters.
class ParamTextures {
public:
    struct Texture {
        gl::Texture texture;
        /// The remaining fields are for a LUT, whose 3D table is `texture`. It has no shaper if `shaper_steps` is 0.
        gl::Texture shaper;
        float max_input = 1;
        int side = 0;
        int shaper_steps = 0;
    };

    /// Throws an Error if a file cannot be read. A file that has changed on disk is reloaded.
    const Texture& get(const TextureSource& source);

    /// Returns a repeating, mipmapped texture of the image. An empty path gives white.
    GLuint image(const fs::path& file, bool raw) { return get(ImageFile{file, raw}).texture.id(); }

private:
    using Timestamps = std::vector<std::int64_t>;

    struct Entry {
        TextureSource source;
        Timestamps timestamps;
        Texture texture;
    };

    /// A parsed LUT file. It is cached because a fade mixes the same files again whenever its weights change.
    struct LoadedLut {
        std::tuple<fs::path, LutLayout, std::int64_t> source;
        Lut lut;
        /// The LUT resampled to the size of the last mix that used it.
        Lut resampled;
    };

    Texture make(const TextureSource& source);
    Texture make_lut(const LutMix& mix);
    LoadedLut& lut_of(const fs::path& file, LutLayout layout);

    /// File textures have their own cache, so that dragging a curve does not evict them.
    std::list<Entry> file_cache_;
    std::list<Entry> value_cache_;
    std::list<LoadedLut> luts_;
};

} // namespace lacquer
