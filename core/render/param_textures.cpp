#include "core/render/param_textures.h"

#include "core/base/platform.h"
#include "core/effect/curve.h"
#include "core/gl/texture.h"
#include "core/image/image_file.h"

#include <algorithm>
#include <cmath>

namespace lacquer {
namespace {

/// The capacity of each cache. It is as many textures as one pass can bind.
constexpr std::size_t max_cached = 32;

std::int64_t timestamp_of(const fs::path& file) {
    return platform::write_time(file).value_or(0);
}

/// Looks up an entry in an LRU cache, calling `make` on a miss, and moves it to the front.
template <class Entry, class Matches, class Make>
Entry& find_or_make(std::list<Entry>& entries, const Matches& matches, const Make& make) {
    if (const auto found = std::ranges::find_if(entries, matches); found != entries.end())
        entries.splice(entries.begin(), entries, found);
    else
        entries.push_front(make());
    if (entries.size() > max_cached)
        entries.pop_back();
    return entries.front();
}

gl::Texture image_texture(const Image& image) {
    gl::Texture texture = gl::make_texture(image.size(), GL_RGBA16F, gl::mipmap_levels(image.size()));
    glTextureSubImage2D(texture.id(), 0, 0, 0, image.size().width, image.size().height, GL_RGBA,
                        image.precision() == Precision::half ? GL_HALF_FLOAT : GL_FLOAT, image.data());
    glGenerateTextureMipmap(texture.id());
    gl::set_sampling(texture, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    return texture;
}

gl::Texture table_texture(const std::vector<Rgb>& entries, int rows = 1, GLenum format = GL_RGBA32F) {
    const int width = static_cast<int>(entries.size()) / rows;
    gl::Texture texture = gl::make_texture({width, rows}, format);
    glTextureSubImage2D(texture.id(), 0, 0, 0, width, rows, GL_RGB, GL_FLOAT, entries.data());
    return texture;
}

gl::Texture sampled_texture(GLenum format, const std::function<Numbers(double)>& function) {
    std::vector<Rgb> entries(table_steps + 1);
    for (int i = 0; i <= table_steps; ++i)
        std::copy_n(function(static_cast<double>(i) / table_steps).begin(), 3, entries[i].begin());
    return table_texture(entries, 1, format);
}

/// Builds the table in rows of 1,024 texels, as glsl/pass/buffers.glsl expects. Entry 0 means no material. Red selects
/// an opaque material, and green a transparent one.
gl::Texture material_texture(const MaterialTable& table) {
    constexpr int width = 1024;
    const int rows = static_cast<int>(table.chosen.size()) / width + 1;
    std::vector<Rgb> entries(rows * width);
    for (std::size_t i = 0; i < table.chosen.size(); ++i)
        if (table.chosen[i])
            entries[i + 1] = {1, table.sees_transparent ? 1.0F : 0.0F};
    return table_texture(entries, rows);
}

ParamTextures::Texture lut_textures(const Lut& lut) {
    if (lut.side < 16)
        return lut_textures(lut.subdivided());
    gl::Texture cube = gl::create<GL_TEXTURE>(glCreateTextures, GL_TEXTURE_3D);
    // GPUs filter half floats four times as fast, and the filter weights limit precision more than the format does.
    glTextureStorage3D(cube.id(), 1, GL_RGBA16F, lut.side, lut.side, lut.side);
    if (!gl::has_storage(cube))
        throw Error("the graphics driver has no memory left for a LUT of size {}", lut.side);
    glTextureSubImage3D(cube.id(), 0, 0, 0, 0, lut.side, lut.side, lut.side, GL_RGB, GL_FLOAT, lut.cube.data());
    gl::set_sampling(cube, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTextureParameteri(cube.id(), GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    return {std::move(cube), table_texture(lut.shaper.empty() ? std::vector<Rgb>(1) : lut.shaper), lut.max_input,
            lut.side, std::max(static_cast<int>(lut.shaper.size()) - 1, 0)};
}

} // namespace

const ParamTextures::Texture& ParamTextures::get(const TextureSource& source) {
    Timestamps timestamps;
    if (const auto* image = std::get_if<ImageFile>(&source))
        timestamps.push_back(timestamp_of(image->file));
    if (const auto* mix = std::get_if<LutMix>(&source))
        for (const FadeSource& entry : mix->files)
            timestamps.push_back(timestamp_of(std::get<fs::path>(entry.source)));
    const auto matches = [&](const Entry& entry) { return entry.source == source && entry.timestamps == timestamps; };
    return find_or_make(timestamps.size() == 1 ? file_cache_ : value_cache_, matches,
                        [&] {
                            return Entry{source, timestamps, make(source)};
                        })
        .texture;
}

ParamTextures::Texture ParamTextures::make(const TextureSource& source) {
    if (const auto* image = std::get_if<ImageFile>(&source))
        return {image_texture(image->read())};
    if (const auto* curve = std::get_if<CurveTable>(&source))
        return {
            sampled_texture(GL_R32F, [&](double time) { return Numbers{curve_at(curve->fade, curve->form, time)}; })};
    if (const auto* gradient = std::get_if<GradientTable>(&source))
        return {sampled_texture(GL_RGBA32F, [&](double position) { return gradient_at(gradient->fade, position); })};
    if (const auto* materials = std::get_if<MaterialTable>(&source))
        return {material_texture(*materials)};
    return make_lut(std::get<LutMix>(source));
}

/// Merges the LUTs into one table, so that fading between any number of them takes one lookup and no new shader.
ParamTextures::Texture ParamTextures::make_lut(const LutMix& mix) {
    constexpr int resampled_side = 65;
    const auto load = [&](const FadeSource& entry) -> const Lut& {
        return lut_of(std::get<fs::path>(entry.source), mix.layout).lut;
    };
    if (mix.files.size() == 1)
        return lut_textures(load(mix.files[0]));
    int side = mix.files.empty() ? 2 : load(mix.files[0]).side;
    for (const FadeSource& entry : mix.files)
        if (load(entry).side != side || !load(entry).shaper.empty())
            side = resampled_side;

    Lut sum{.side = side, .cube = std::vector<Rgb>(static_cast<std::size_t>(side) * side * side)};
    for (const FadeSource& entry : mix.files)
        sum.max_input = std::max(sum.max_input, load(entry).max_input);
    // For inputs above 1, the nodes are spaced quadratically to keep precision in dark colours.
    const auto input_at = [&](float node) { return sum.max_input > 1 ? sum.max_input * node * node : node; };
    if (sum.max_input > 1)
        sum.set_shaper(sum.max_input, [&](float input) {
            const float node = std::sqrt(input / sum.max_input);
            return Rgb{node, node, node};
        });
    for (const FadeSource& entry : mix.files) {
        LoadedLut& loaded = lut_of(std::get<fs::path>(entry.source), mix.layout);
        if (loaded.resampled.cube.size() != sum.cube.size() || loaded.resampled.max_input != sum.max_input) {
            loaded.resampled = Lut::of(side, [&](Rgb node) {
                return loaded.lut({input_at(node[0]), input_at(node[1]), input_at(node[2])});
            });
            loaded.resampled.max_input = sum.max_input;
        }
        for (std::size_t node = 0; node < sum.cube.size(); ++node)
            for (std::size_t i = 0; i < 3; ++i)
                sum.cube[node][i] += static_cast<float>(entry.weight) * loaded.resampled.cube[node][i];
    }
    return lut_textures(sum);
}

ParamTextures::LoadedLut& ParamTextures::lut_of(const fs::path& file, LutLayout layout) {
    const std::tuple source(file, layout, timestamp_of(file));
    const auto matches = [&](const LoadedLut& loaded) { return loaded.source == source; };
    return find_or_make(luts_, matches, [&] { return LoadedLut{source, read_lut(file, layout)}; });
}

} // namespace lacquer
