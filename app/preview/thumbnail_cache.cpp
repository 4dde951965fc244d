#include "app/preview/thumbnail_cache.h"

#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/base/resources.h"
#include "core/gl/texture.h"
#include "core/image/image_file.h"
#include "core/image/srgb_pixels.h"
#include "core/stack/preset_writer.h"

#include <mutex>

namespace lacquer::preview::thumbnail_cache {
namespace {

std::size_t hash_of(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes);
}

/// Returns a number that changes with any built-in shader.
std::size_t program_revision() {
    static const std::size_t revision = [] {
        std::size_t hash = 0;
        for (const Resource& resource : all_resources())
            hash = hash * 31 + hash_of(resource.text);
        return hash;
    }();
    return revision;
}

std::string describe_input(const Input& input) {
    if (!input.scene) {
        const Image& smallest = input.levels.back();
        const std::size_t bytes = smallest.size().area() * (smallest.precision() == Precision::half ? 8 : 16);
        return fmt::format("{}x{} {}", input.size().width, input.size().height,
                           hash_of({static_cast<const char*>(smallest.data()), bytes}));
    }
    std::vector<fs::path> files = input.scene->files;
    files.emplace_back(input.name);
    std::string text;
    for (const fs::path& file : files)
        text += fmt::format("{} {} ", file.string(), platform::write_time(file).value_or(0));
    return text;
}

} // namespace

fs::path file_for(const View& view, const fs::path& folder) {
    const Preset look = view.whole_look();
    const Input& input = *view.input;
    if (!view.effects || view.viewpoint.free || view.time != (is_all_animated(look) ? typical_moment(look).time : 0) ||
        input.depth || input.time.value_or(0) != 0 || !look.files().empty())
        return {};
    std::string key =
        fmt::format("{} {} {} {}x{} {}", program_revision(), describe_input(input), view.viewpoint.camera,
                    view.scene_size.width, view.scene_size.height, preset_to_json(look, *view.effects, "/").text());
    for (const InstanceId& id : look.instances())
        if (const Effect* effect = view.effects->find(effect_id_of(id)))
            key += fmt::format(" {}", effect->revision);
    return folder / fmt::format("{:016x}.png", hash_of(key));
}

std::shared_ptr<const DisplayPicture> load(const fs::path& file) {
    std::shared_ptr<const DisplayPicture> picture;
    Diagnostics ignored;
    ignored.attempt([&] {
        const Image image = read_image(file, ignored);
        gl::Texture codes = gl::make_texture(image.size(), GL_RGBA8);
        glTextureSubImage2D(codes.id(), 0, 0, 0, image.size().width, image.size().height, GL_RGBA, GL_UNSIGNED_BYTE,
                            to_srgb8(image).data());
        glFinish();
        picture = std::make_shared<DisplayPicture>(DisplayPicture{image.size(), std::move(codes)});
    });
    return picture;
}

void store(const DisplayPicture& picture, const fs::path& file) {
    // The rows stay in the order of the texture, so the file is upside down.
    std::vector<std::uint8_t> codes(4 * picture.size.area());
    glGetTextureImage(picture.codes.id(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(codes.size()),
                      codes.data());
    Diagnostics().attempt([&] {
        create_folder(file.parent_path());
        write_file(file, encode_image(from_srgb8(codes.data(), picture.size), {}));
        static std::once_flag trimmed;
        std::call_once(trimmed, trim_cache, file.parent_path(), 64 * limits::mebibyte);
    });
}

} // namespace lacquer::preview::thumbnail_cache
