#include "core/effect/library.h"

#include "core/base/limits.h"
#include "core/base/resources.h"
#include "core/effect/manifest.h"

#include <algorithm>
#include <functional>

namespace lacquer {
namespace {

bool is_effect_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / manifest_file_name, ignored);
}

EffectFolder read_folder(const fs::path& path) {
    EffectFolder folder{.path = resolved_path(path)};
    for (const fs::path& file : list_folder(path))
        if (file.filename() == manifest_file_name || extension_of(file) == "glsl")
            folder.files[file.filename().string()] = read_file(file, limits::text_file_bytes);
    return folder;
}

} // namespace

EffectLibrary::EffectLibrary() {
    std::map<fs::path, std::map<std::string, std::string>> folders;
    for (const Resource& resource : all_resources())
        if (const fs::path path = resource.path; resource.path.starts_with("effects/"))
            folders[path.parent_path()][path.filename().string()] = resource.text;
    for (auto& [path, files] : folders)
        add(read_effect({.path = path, .files = std::move(files), .built_in = true}));
}

void EffectLibrary::add_folder(const fs::path& folder, Diagnostics& diagnostics) {
    diagnostics.attempt([&] {
        std::vector<fs::path> paths = is_effect_folder(folder) ? std::vector{folder} : list_folder(folder);
        std::erase_if(paths, std::not_fn(is_effect_folder));
        if (paths.empty())
            diagnostics.warn(fmt::format("{}: holds no folder with an {}", folder.string(), manifest_file_name));
        for (const fs::path& path : paths)
            diagnostics.attempt([&] { add(read_effect(read_folder(path))); });
    });
}

void EffectLibrary::add(Effect effect) {
    if (const Effect* other = find(effect.id); other && other->folder != effect.folder)
        throw Error("{}: the id \"{}\" is taken by {}", effect.folder, effect.id, other->folder);
    const std::string id = effect.id;
    effects_.emplace(id, std::move(effect));
}

const Effect* EffectLibrary::find(std::string_view id) const {
    const auto found = effects_.find(id);
    return found == effects_.end() ? nullptr : &found->second;
}

std::vector<const Effect*> EffectLibrary::all() const {
    std::vector<const Effect*> effects;
    for (const auto& entry : effects_)
        effects.push_back(&entry.second);
    std::ranges::stable_sort(effects, {},
                             [](const Effect* effect) { return std::pair(effect->default_point, effect->rank); });
    return effects;
}

Names EffectLibrary::ids() const {
    Names names;
    for (const auto& entry : effects_)
        names.push_back(entry.first);
    return names;
}

const Effect& scene_settings() {
    static const Effect settings = read_effect(
        {.path = "scene",
         .files = {{manifest_file_name, std::string(find_resource("assets/scene_settings.json").value_or(""))}},
         .built_in = true});
    return settings;
}

} // namespace lacquer
