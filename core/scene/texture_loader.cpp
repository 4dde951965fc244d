#include "core/scene/texture_loader.h"

#include "core/base/limits.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace lacquer {
namespace {

fs::path find_texture(const fs::path& folder, std::string written) {
    std::ranges::replace(written, '\\', '/');
    if (std::error_code ignored; fs::is_regular_file(folder / written, ignored))
        return folder / written;
    std::vector<fs::path> places{folder / ".", (folder / written).parent_path()};
    for (const fs::path& entry : list_folder_or_nothing(places[0]))
        if (ascii_lower(entry.filename().string()) == "textures" || extension_of(entry) == "fbm")
            places.push_back(entry);
    const std::string name = ascii_lower(fs::path(written).filename().string());
    for (const fs::path& place : places)
        for (const fs::path& file : list_folder_or_nothing(place))
            if (ascii_lower(file.filename().string()) == name)
                return file;
    return folder / written;
}

Texels checker() {
    constexpr int side = 64;
    Texels texels{{side, side}};
    for (int i = 0; i < side * side; ++i) {
        const std::uint8_t grey = (i / 8 + i / side / 8) % 2 == 0 ? 200 : 140;
        texels.rgba.insert(texels.rgba.end(), {grey, grey, grey, 255});
    }
    return texels;
}

} // namespace

std::size_t TextureLoader::add(const std::string& name, std::function<std::string()> read_bytes) {
    const std::size_t index = std::ranges::find(sources_, name, &Source::name) - sources_.begin();
    if (index == sources_.size())
        sources_.push_back({name, std::move(read_bytes)});
    return index;
}

std::size_t TextureLoader::add_file(const std::string& written) {
    return add(written, [folder = model_.parent_path(), written] {
        return read_file(find_texture(folder, written), limits::image_file_bytes);
    });
}

void TextureLoader::load_into(Scene& scene, Diagnostics& diagnostics) const {
    scene.textures.resize(sources_.size());
    Names faults(sources_.size());
    std::atomic<std::size_t> next = 0;
    const auto decode_the_rest = [&] {
        for (std::size_t i = next++; i < sources_.size(); i = next++) {
            try {
                scene.textures[i] = decode_texels(sources_[i].read_bytes());
            } catch (const Error& error) {
                faults[i] = error.what();
                scene.textures[i] = checker();
            }
        }
    };
    std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
    for (std::future<void>& worker : workers)
        worker = std::async(std::launch::async, decode_the_rest);
    for (std::future<void>& worker : workers)
        worker.get();

    for (std::size_t i = 0; i < faults.size(); ++i)
        if (!faults[i].empty())
            diagnostics.warn(fmt::format("{}: the texture \"{}\" has a stand-in, as it cannot be read: {}",
                                         model_.string(), sources_[i].name, faults[i]));
    for (Material& material : scene.materials)
        for (std::size_t slot = base_color_map + 1; slot < map_slot_count; ++slot)
            if (std::optional<Map>& map = material.maps[slot]; map && !faults[map->texture].empty())
                map.reset();
}

} // namespace lacquer
