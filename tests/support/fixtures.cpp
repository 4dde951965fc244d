#include "tests/support/fixtures.h"

#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/effect/manifest.h"
#include "core/image/srgb_pixels.h"
#include "core/stack/preset_reader.h"

#include <algorithm>

namespace lacquer::test {
namespace {

Effect per_pixel_effect(const std::string& name, const std::string& color_space, const std::string& formula) {
    return custom_effect(name, R"({"color": ")" + color_space + R"(", "mix": "intensity", "active": "intensity > 0",
                             "params": [{"name": "intensity", "type": "float", "default": 0, "min": 0, "max": 1},
                                        {"name": "amount", "type": "float", "default": 0.5, "min": 0, "max": 4}],
                             "passes": [{"kind": "pixel", "shader": "main.glsl"}]})",
                         {{"main.glsl", "vec3 apply(vec3 color, ivec2 pixel, Params p) { return " + formula + "; }"}});
}

Effect every_type_effect() {
    return custom_effect("types", R"({"params": [
        {"name": "real", "type": "float", "default": 0, "min": -10, "max": 10},
        {"name": "whole", "type": "int", "default": 0, "min": -100, "max": 100},
        {"name": "flag", "type": "bool", "default": false},
        {"name": "filter", "type": "enum", "choices": ["none", "soft", "hard"], "default": "none"},
        {"name": "offset", "type": "vec2", "default": [0, 0], "unit": "px"},
        {"name": "glow", "type": "color", "default": [0, 0, 0], "max": 8},
        {"name": "stored", "type": "color", "default": [0, 0, 0], "raw": true},
        {"name": "picture", "type": "image", "default": null},
        {"name": "curve", "type": "curve", "default": null},
        {"name": "table", "type": "lut", "default": null}],
        "passes": [{"kind": "pixel", "shader": "main.glsl"}]})",
                         {{"main.glsl", R"(vec3 apply(vec3 color, ivec2 pixel, Params p) {
                              return vec3(p.real + p.whole + p.filter_ + (p.flag ? 1 : 0), p.offset) + p.glow + p.stored; })"}});
}

Override random_override(const Effect& effect, Random& random) {
    Override result{.enabled = random.chance(0.9)};
    for (const Param& param : effect.params) {
        if (component_count(param.type) == 0 || random.chance(param.name == "intensity" ? 0.2 : 0.5))
            continue;
        Numbers numbers{};
        for (std::size_t i = 0; i < component_count(param.type); ++i)
            numbers[i] = random.real(std::max(param.min, -9.0), std::min(param.max, std::max(param.min, 0.0) + 9));
        if (param.type == ParamType::boolean || param.type == ParamType::choice)
            numbers[0] = random.whole(0, 1);
        if (param.type == ParamType::integer)
            numbers[0] = std::round(numbers[0]);
        result.values[param.name] = numbers;
        if (random.chance(0.1))
            result.off.insert(param.name);
    }
    return result;
}

} // namespace

TempFolder::TempFolder() {
    static int serial = 0;
    path_ =
        resolved_path(fs::temp_directory_path()) / fmt::format("lacquer-test-{}-{}", platform::process_id(), serial++);
    fs::create_directories(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view text) const {
    create_folder((path_ / name).parent_path());
    write_file(path_ / name, text);
    return *this / name;
}

std::string read_text(const fs::path& file) {
    return read_file(file, limits::image_file_bytes);
}

JsonNode read_json(const fs::path& file) {
    return JsonNode::parse(read_text(file), file.string());
}

Effect custom_effect(const std::string& name, const std::string& manifest, std::map<std::string, std::string> shaders) {
    shaders[manifest_file_name] = R"({"id": "test:)" + name + "\", " + manifest.substr(1);
    return read_effect({.path = name, .files = std::move(shaders)});
}

const EffectLibrary& library() {
    static const EffectLibrary effects = [] {
        EffectLibrary all;
        all.add(per_pixel_effect("gain", "linear", "color * p.amount"));
        all.add(per_pixel_effect("lift", "linear", "color + p.amount"));
        all.add(per_pixel_effect("invert", "display", "1.0 - color"));
        all.add(every_type_effect());
        return all;
    }();
    return effects;
}

Preset parse_preset(std::string_view json, const EffectLibrary& effects) {
    Diagnostics diagnostics;
    Preset preset = read_preset(JsonNode::parse(json, "test.json"), "/looks", effects, diagnostics);
    if (!diagnostics.all().empty())
        throw Error("{}", all_messages(diagnostics));
    return preset;
}

Preset look(std::string_view overrides, const EffectLibrary& effects) {
    return parse_preset(fmt::format(R"({{"lacquer": 1, "volumes": [{{"overrides": {{{}}}}}]}})", overrides), effects);
}

Preset random_preset(Random& random) {
    const auto point = [&] { return Vec3{random.real(-2, 2), random.real(-2, 2), random.real(-2, 2)}; };
    const std::vector<const Effect*> effects = library().all();
    Preset preset;
    for (int count = random.whole(1, 5); count > 0; --count) {
        Volume volume{.name = fmt::format("Volume {}", count),
                      .enabled = random.chance(0.9),
                      .priority = static_cast<double>(random.whole(-1, 1)),
                      .weight = random.chance() ? 1 : random.real(),
                      .blend_distance = random.chance(0.2) ? 0 : random.real(0, 4)};
        if (random.chance(0.3))
            volume.shape = Box{point(), {random.real(0, 4), 1, 2}, {0, random.real(0, 360), 0}};
        else if (random.chance(0.4))
            volume.shape = Sphere{point(), random.real(0, 2)};
        for (int i = random.whole(0, 4); i > 0; --i) {
            const Effect& effect = *random.pick(effects);
            volume.overrides[effect.id + (random.chance(0.3) ? "#again" : "")] = random_override(effect, random);
        }
        preset.volumes.push_back(std::move(volume));
    }
    for (const InstanceId& id : preset.instances()) {
        if (random.chance()) {
            auto& list = preset.order[random.pick(injection_points)];
            list.insert(list.begin() + random.whole(0, static_cast<int>(list.size())), id);
        }
    }
    return preset;
}

std::string all_messages(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all())
        text += diagnostic.message + "\n";
    return text;
}

Image test_picture(Size size, unsigned seed, bool alpha) {
    Random random(seed);
    std::vector<std::uint8_t> codes;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const bool tile = (x / 11 + y / 7) % 2 == 0;
            std::array<int, 4> pixel{40 + 170 * x / size.width, 40 + 170 * y / size.height, tile ? 215 : 30, 255};
            for (int i = 0; i < 3; ++i)
                pixel[i] += random.whole(-30, 40);
            if (alpha)
                pixel = (x / 5 + y / 9) % 3 == 0 ? std::array{0, 255, 0, 0}
                                                 : std::array{pixel[0], pixel[1], pixel[2], tile ? 255 : 64 + x % 128};
            codes.insert(codes.end(), pixel.begin(), pixel.end());
        }
    }
    return from_srgb8(codes.data(), size);
}

Image filled(Size size, const Rgba& color, Precision precision) {
    Image image(size, precision);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            image.set(x, y, color);
    return image;
}

Image painted(Size size, const std::function<Rgba(int, int)>& color_at) {
    Image image(size, Precision::full);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            image.set(x, y, color_at(x, y));
    return image;
}

std::string cube_text(int side, const std::function<Rgb(Rgb)>& function) {
    std::string text = fmt::format("LUT_3D_SIZE {}\n", side);
    const auto level = [&](int node) { return static_cast<float>(node % side) / static_cast<float>(side - 1); };
    for (int i = 0; i < side * side * side; ++i) {
        const Rgb row = function({level(i), level(i / side), level(i / side / side)});
        text += fmt::format("{} {} {}\n", row[0], row[1], row[2]);
    }
    return text;
}

Difference compare(const Image& a, const Image& b) {
    if (a.size() != b.size())
        return {255, 0};
    const std::vector<std::uint8_t> first = to_srgb8(a);
    const std::vector<std::uint8_t> second = to_srgb8(b);
    Difference difference;
    std::size_t far = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        const bool hidden = first[i | 3] == 0 && second[i | 3] == 0;
        const int codes = hidden ? 0 : std::abs(first[i] - second[i]);
        difference.largest = std::max(difference.largest, codes);
        far += codes > 2;
    }
    difference.share_within_2 = 1 - static_cast<double>(far) / static_cast<double>(a.size().area() * 3);
    return difference;
}

Outcome run_lacquer(const Names& arguments, const Names& environment) {
    const TempFolder folder;
    Names command{"sh", "-c", R"(exec env "$@" 2>"$0")", folder / "err"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.emplace_back(LACQUER_PROGRAM);
    command.insert(command.end(), arguments.begin(), arguments.end());
    const auto result = platform::run_program(command);
    return {result ? result->status : -1, result ? result->output : "", read_text(folder / "err")};
}

std::optional<fs::path> real_data() {
    if (const char* folder = std::getenv("LACQUER_TEST_DATA"))
        return folder;
    fmt::print("SKIPPED: LACQUER_TEST_DATA is not set\n");
    return std::nullopt;
}

} // namespace lacquer::test
