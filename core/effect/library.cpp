#include "core/effect/library.h"

#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/base/resources.h"
#include "core/effect/isf.h"
#include "core/effect/manifest.h"
#include "core/effect/resolution.h"

#include <algorithm>
#include <functional>

namespace lacquer {
namespace {

bool is_effect_source(const fs::path& path) {
    std::error_code ignored;
    return is_isf_file(path) || fs::exists(path / manifest_file_name, ignored);
}

/// Returns the effect folders and ISF files in `folder`, or `folder` itself if it is an effect.
std::vector<fs::path> effect_sources(const fs::path& folder) {
    std::vector<fs::path> sources = is_effect_source(folder) ? std::vector{folder} : list_folder(folder);
    std::erase_if(sources, std::not_fn(is_effect_source));
    for (fs::path& source : sources)
        source = resolved_path(source);
    return sources;
}

bool is_part_of_effect(const fs::path& file) {
    return file.filename() == manifest_file_name || extension_of(file) == "glsl";
}

Effect read_source(const fs::path& path) {
    if (is_isf_file(path))
        return read_isf(path);
    EffectFolder folder{.path = path};
    for (const fs::path& file : list_folder(path))
        if (is_part_of_effect(file))
            folder.files[file.filename().string()] = read_file(file, limits::text_file_bytes);
    return read_effect(std::move(folder));
}

} // namespace

Effect read_built_in_effect(const fs::path& path) {
    EffectFolder folder{.path = path, .built_in = true};
    const std::string prefix = path.generic_string() + "/";
    for (const Resource& resource : all_resources())
        if (resource.path.starts_with(prefix))
            folder.files[std::string(resource.path.substr(prefix.size()))] = resource.text;
    return read_effect(std::move(folder));
}

EffectLibrary::EffectLibrary() {
    // Built-in effects are parsed only once, because the editor creates a new library whenever an effect is saved.
    static const auto built_in = [] {
        decltype(effects_) all;
        for (const Resource& resource : all_resources()) {
            if (!resource.path.starts_with("effects/") || !resource.path.ends_with(manifest_file_name))
                continue;
            const auto effect = std::make_shared<Effect>(read_built_in_effect(fs::path(resource.path).parent_path()));
            all[effect->id] = {effect, EffectOrigin::command_line};
        }
        return all;
    }();
    effects_ = built_in;
}

void EffectLibrary::add_folder(const fs::path& folder, Diagnostics& diagnostics, EffectOrigin origin) {
    std::vector<fs::path> sources;
    try {
        sources = effect_sources(folder);
        if (sources.empty() && origin != EffectOrigin::user_folder)
            diagnostics.warn(fmt::format("{}: no effects found; expected a folder with an {}, or a .fs file",
                                         folder.string(), manifest_file_name));
    } catch (const Error& error) {
        // Most users have no effects folder, and a preset's effects may be installed somewhere else.
        if (origin != EffectOrigin::user_folder)
            diagnostics.add(origin == EffectOrigin::preset ? Severity::warning : Severity::error, error.what());
    }
    sources_.insert(sources.begin(), sources.end());
    for (const fs::path& source : sources) {
        try {
            add(read_source(source), origin);
        } catch (const Error& error) {
            // One bad file in a collection should not stop work that does not use it.
            const bool is_explicit = origin == EffectOrigin::command_line && !is_isf_file(source);
            if (load_errors_.emplace(source, error.what()).second || is_explicit)
                diagnostics.add(is_explicit ? Severity::error : Severity::warning, error.what());
        }
    }
}

void EffectLibrary::add(Effect effect, EffectOrigin origin) {
    if (const auto found = effects_.find(effect.id); found != effects_.end()) {
        const Entry& other = found->second;
        if (other.origin > origin || other.effect->revision == effect.revision)
            return;
        if (other.origin == origin &&
            (other.effect->glsl.path != effect.glsl.path || other.effect->title != effect.title))
            throw Error("{}: the id \"{}\" is taken by {}", effect.glsl.path, effect.id, other.effect->glsl.path);
    }
    const std::string id = effect.id;
    effects_[id] = {std::make_shared<Effect>(std::move(effect)), origin};
}

EffectLibrary EffectLibrary::with(const std::vector<fs::path>& effect_paths, Diagnostics& diagnostics) const {
    EffectLibrary extended = *this;
    for (const fs::path& folder : effect_paths)
        extended.add_folder(folder, diagnostics, EffectOrigin::preset);
    return extended;
}

void EffectLibrary::reuse_from(const EffectLibrary& older) {
    const auto is_broken = [&](const Effect& effect) {
        return std::ranges::any_of(load_errors_, [&](const auto& failure) {
            return failure.first == effect.glsl.path ||
                   (is_isf_file(failure.first) && isf_id(failure.first) == effect.id);
        });
    };
    for (const auto& [id, old] : older.effects_) {
        const Effect* current = find(id);
        if (current ? current->revision == old.effect->revision : is_broken(*old.effect))
            effects_[id] = old;
    }
}

const Effect* EffectLibrary::find(std::string_view id) const {
    const auto found = effects_.find(id);
    return found == effects_.end() ? nullptr : found->second.effect.get();
}

const Effect* EffectLibrary::find(std::string_view id, double resolution) const {
    const Effect* whole = find(id);
    if (!whole || resolution == 1 || !can_reduce(*whole))
        return whole;
    ReducedForms& forms = *effects_.find(id)->second.reduced;
    const std::scoped_lock lock(forms.mutex);
    if (!forms.by_resolution.contains(resolution))
        forms.by_resolution.emplace(resolution, at_resolution(*whole, resolution));
    return &forms.by_resolution.at(resolution);
}

std::vector<const Effect*> EffectLibrary::all() const {
    std::vector<const Effect*> effects;
    effects.reserve(effects_.size());
    for (const auto& entry : effects_)
        effects.push_back(entry.second.effect.get());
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

std::set<fs::path> EffectLibrary::files() const {
    std::set<fs::path> files;
    for (const fs::path& source : sources_) {
        if (is_isf_file(source))
            files.insert({source, source.parent_path() / isf_vertex_name(source)});
        else
            for (const fs::path& file : list_folder_or_empty(source))
                if (is_part_of_effect(file))
                    files.insert(resolved_path(file));
    }
    for (const auto& entry : effects_)
        for (const auto& image : entry.second.effect->imports)
            files.insert(resolved_path(image.second));
    return files;
}

std::string EffectLibrary::load_error_of(std::string_view id) const {
    for (const auto& [source, error_message] : load_errors_)
        if (id == (is_isf_file(source) ? isf_id(source) : default_effect_id(source)))
            return error_message;
    return "";
}

fs::path user_effects_folder() {
    return platform::data_folder() / "effects";
}

const Effect& scene_settings() {
    static const Effect settings = read_built_in_effect("assets/scene");
    return settings;
}

const Effect& mask_settings() {
    static const Effect settings = read_built_in_effect("assets/mask");
    return settings;
}

const std::vector<Param>& mask_params() {
    static const std::vector<Param> params = [] {
        std::vector<Param> all = mask_settings().params;
        for (Param& param : all)
            param.name.insert(0, mask_prefix);
        return all;
    }();
    return params;
}

} // namespace lacquer
