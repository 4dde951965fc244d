#include "core/stack/preset_reader.h"

#include "core/base/limits.h"
#include "core/effect/value_json.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>

namespace lacquer {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

std::string describe_range(double min, double max) {
    if (std::isinf(max))
        return fmt::format("{} or more", min);
    return std::isinf(min) ? fmt::format("{} or less", max) : fmt::format("{} to {}", min, max);
}

Vec3 read_vec3(const JsonNode& node) {
    const std::vector<double> numbers = node.numbers(3);
    return {numbers[0], numbers[1], numbers[2]};
}

class PresetReader {
public:
    PresetReader(fs::path folder, const EffectLibrary& library, Diagnostics& diagnostics)
        : folder_(std::move(folder)), library_(library), diagnostics_(diagnostics) {}

    Preset read(const JsonNode& root) {
        check_version(root);
        Preset preset;
        const Field reserved = [&](const JsonNode& node) { preset.unknown[node.key()] = node.compact_text(); };
        read_fields(root, preset.unknown,
                    {{"lacquer", [](const JsonNode&) {}},
                     {"name", [&](const JsonNode& node) { preset.name = node.string(); }},
                     {"reference_height", [&](const JsonNode& node) { preset.reference_height = read_height(node); }},
                     {"order", [&](const JsonNode& node) { read_order(node, preset.order); }},
                     {"bypass", [&](const JsonNode& node) { read_bypass(node, preset.bypass); }},
                     {"volumes", [&](const JsonNode& node) { read_volumes(node, preset.volumes); }},
                     {"scene", [&](const JsonNode& node) { read_scene(node, preset.scene); }},
                     {"effect_paths", reserved},
                     {"unity", reserved}});
        if (const std::size_t count = preset.instances().size(); count > limits::effect_instances)
            root.fail(fmt::format("holds {} effect instances; the limit is {}", count, limits::effect_instances));
        return preset;
    }

    /// Null, with a note, for an effect that the library lacks.
    const Effect* find_effect(const JsonNode& place, const InstanceId& id) {
        if (id.ends_with('#'))
            place.fail("expected a label after the #");
        const Effect* effect = library_.find(effect_id_of(id));
        if (!effect)
            note_unknown(place, "effect", effect_id_of(id), library_.ids());
        return effect;
    }

    /// False, with a note, for a parameter that the effect lacks.
    bool read_param(const JsonNode& node, const Effect& effect, const std::string& name, Override& result) {
        const auto index = effect.find_param(name);
        if (!index) {
            note_unknown(node, "parameter", name, effect.param_names());
            return false;
        }
        const Param& param = effect.params[*index];
        const Value written = read_value(param, node, folder_);
        if ((result.values[name] = param.clamped(written)) != written)
            warn_clamped(node, param.min, param.max);
        return true;
    }

private:
    using Field = std::function<void(const JsonNode&)>;

    /// A fault in one field does not keep the others from being read.
    void read_fields(const JsonNode& object, UnknownKeys& unknown, const std::map<std::string, Field>& fields) {
        Names known;
        for (const auto& field : fields)
            known.push_back(field.first);
        for (const JsonNode& node : object.members()) {
            if (const auto field = fields.find(node.key()); field != fields.end()) {
                diagnostics_.attempt([&] { field->second(node); });
                continue;
            }
            unknown[node.key()] = node.compact_text();
            if (const auto meant = likely_meant(node.key(), known))
                diagnostics_.warn(
                    node.locate(fmt::format("this key is kept but not used; did you mean \"{}\"?", *meant)));
        }
    }

    static void check_version(const JsonNode& root) {
        const auto version = root.find("lacquer");
        if (!version)
            root.fail(fmt::format("not a Lacquer preset; expected the key \"lacquer\": {}", preset_format_version));
        if (version->whole_number() > preset_format_version)
            version->fail(
                fmt::format("the preset is in format version {}, and this Lacquer reads version {}; update it",
                            version->number(), preset_format_version));
        if (version->number() < 1)
            version->fail_expecting("a format version of 1 or more");
    }

    static double read_height(const JsonNode& node) {
        if (node.number() < 1)
            node.fail_expecting("a height in pixels, 1 or more");
        return node.number();
    }

    void read_order(const JsonNode& object, Order& order) {
        std::set<InstanceId> placed;
        const Names& points = injection_point_names();
        for (const JsonNode& list : object.members()) {
            diagnostics_.attempt([&] {
                const auto point = std::ranges::find(points, list.key());
                if (point == points.end())
                    list.fail(unknown_name_message("injection point", list.key(), points));
                for (const JsonNode& item : list.items(limits::effect_instances)) {
                    find_effect(item, item.string());
                    if (!placed.insert(item.string()).second)
                        item.fail(fmt::format("\"{0}\" is placed twice; to run an effect again, give it a label, as in "
                                              "\"{1}#again\"",
                                              item.string(), effect_id_of(item.string())));
                    order[injection_points.at(point - points.begin())].push_back(item.string());
                }
            });
        }
    }

    void read_scene(const JsonNode& object, Override& scene) {
        for (const JsonNode& node : object.members()) {
            diagnostics_.attempt([&] {
                if (scene_settings().find_param(node.key())) {
                    read_param(node, scene_settings(), node.key(), scene);
                    return;
                }
                scene.unknown[node.key()] = node.compact_text();
                diagnostics_.warn(
                    node.locate("kept but not used: " +
                                unknown_name_message("setting", node.key(), scene_settings().param_names())));
            });
        }
    }

    void read_bypass(const JsonNode& list, std::set<InstanceId>& bypass) {
        for (const JsonNode& item : list.items(limits::effect_instances)) {
            find_effect(item, item.string());
            bypass.insert(item.string());
        }
    }

    void read_volumes(const JsonNode& list, std::vector<Volume>& volumes) {
        for (const JsonNode& node : list.items(limits::volumes))
            diagnostics_.attempt([&] { volumes.push_back(read_volume(node)); });
    }

    Volume read_volume(const JsonNode& object) {
        Volume volume;
        read_fields(
            object, volume.unknown,
            {{"name", [&](const JsonNode& node) { volume.name = node.string(); }},
             {"enabled", [&](const JsonNode& node) { volume.enabled = node.boolean(); }},
             {"priority", [&](const JsonNode& node) { volume.priority = node.number(); }},
             {"weight", [&](const JsonNode& node) { volume.weight = read_clamped(node, 0, 1); }},
             {"blend_distance", [&](const JsonNode& node) { volume.blend_distance = read_length(node); }},
             {"box", [&](const JsonNode& node) { volume.shape = read_box(node, volume.unknown_in_shape); }},
             {"sphere", [&](const JsonNode& node) { volume.shape = read_sphere(node, volume.unknown_in_shape); }},
             {"overrides", [&](const JsonNode& node) { read_overrides(node, volume); }}});
        if (object.find("box") && object.find("sphere"))
            object.fail("has both a box and a sphere; expected one shape at most");
        return volume;
    }

    Box read_box(const JsonNode& object, UnknownKeys& unknown) {
        Box box;
        const Field read_size = [&](const JsonNode& node) {
            box.size = read_vec3(node);
            std::ranges::transform(node.items(), box.size.begin(),
                                   [&](const JsonNode& side) { return read_length(side); });
        };
        read_fields(object, unknown,
                    {{"center", [&](const JsonNode& node) { box.center = read_vec3(node); }},
                     {"size", read_size},
                     {"rotation", [&](const JsonNode& node) { box.rotation_degrees = read_vec3(node); }}});
        return box;
    }

    Sphere read_sphere(const JsonNode& object, UnknownKeys& unknown) {
        Sphere sphere;
        read_fields(object, unknown,
                    {{"center", [&](const JsonNode& node) { sphere.center = read_vec3(node); }},
                     {"radius", [&](const JsonNode& node) { sphere.radius = read_length(node); }}});
        return sphere;
    }

    void read_overrides(const JsonNode& object, Volume& volume) {
        const std::vector<JsonNode> nodes = object.members();
        if (nodes.size() > limits::effect_instances)
            object.fail(
                fmt::format("holds {} effect instances; the limit is {}", nodes.size(), limits::effect_instances));
        for (const JsonNode& node : nodes)
            diagnostics_.attempt([&] { volume.overrides[node.key()] = read_override(node); });
    }

    Override read_override(const JsonNode& object) {
        const Effect* effect = find_effect(object, object.key());
        Override result;
        for (const JsonNode& node : object.members())
            diagnostics_.attempt([&] { read_override_key(node, effect, result); });
        return result;
    }

    void read_override_key(const JsonNode& node, const Effect* effect, Override& result) {
        if (node.key() == "enabled") {
            result.enabled = node.boolean();
        } else if (node.key() == "off") {
            for (const JsonNode& item : node.items()) {
                result.off.insert(item.string());
                if (effect && !effect->find_param(item.string()))
                    note_unknown(item, "parameter", item.string(), effect->param_names());
            }
        } else if (node.key() == "mask") {
            result.unknown[node.key()] = node.compact_text();
            diagnostics_.warn(node.locate("the mask is kept, but this version does not apply masks"));
        } else if (!effect || !read_param(node, *effect, node.key(), result)) {
            result.unknown[node.key()] = node.compact_text();
        }
    }

    double read_length(const JsonNode& node) { return read_clamped(node, 0, unbounded); }

    double read_clamped(const JsonNode& node, double min, double max) {
        if (node.number() < min || node.number() > max)
            warn_clamped(node, min, max);
        return std::clamp(node.number(), min, max);
    }

    void warn_clamped(const JsonNode& node, double min, double max) {
        diagnostics_.warn(node.locate(fmt::format("{} is out of range and was clamped; expected {}",
                                                  node.compact_text(), describe_range(min, max))));
    }

    void note_unknown(const JsonNode& place, std::string_view kind, std::string_view name, const Names& known) {
        diagnostics_.add(Severity::unknown_name, place.locate(unknown_name_message(kind, name, known)));
    }

    fs::path folder_;
    const EffectLibrary& library_;
    Diagnostics& diagnostics_;
};

/// Gives a value from the command line the quotes or brackets that a shell makes awkward.
std::string as_json(std::string_view word) {
    const auto parts = split(word, ',');
    if (std::ranges::all_of(parts, [](std::string_view part) { return parse_number(part).has_value(); })) {
        Json numbers = Json::array();
        for (const std::string_view part : parts)
            numbers.add(*parse_number(part));
        return (parts.size() == 1 ? Json(*parse_number(word)) : numbers).text();
    }
    const bool is_json = word.starts_with('[') || word.starts_with('"') || contains({"true", "false", "null"}, word);
    return is_json ? std::string(word) : Json(word).text();
}

} // namespace

Preset read_preset(const JsonNode& root, const fs::path& folder, const EffectLibrary& library,
                   Diagnostics& diagnostics) {
    Preset preset;
    diagnostics.attempt([&] { preset = PresetReader(folder, library, diagnostics).read(root); });
    return preset;
}

bool is_assignment(std::string_view word) {
    const std::size_t equals = word.find('=');
    return equals != std::string_view::npos && word.find('.') < equals;
}

void apply_assignments(Preset& preset, const Names& assignments, const EffectLibrary& library,
                       Diagnostics& diagnostics) {
    Volume top{.name = "--set"};
    // A tie goes to the later volume.
    for (const Volume& volume : preset.volumes)
        top.priority = std::max(top.priority, volume.priority);

    PresetReader reader(".", library, diagnostics);
    for (const std::string& assignment : assignments) {
        diagnostics.attempt([&] {
            assert(is_assignment(assignment));
            const std::size_t equals = assignment.find('=');
            const std::size_t dot = assignment.rfind('.', equals);
            const InstanceId id = assignment.substr(0, dot);
            const JsonNode value = JsonNode::parse(as_json(assignment.substr(equals + 1)), "--set " + assignment);
            const std::string param = assignment.substr(dot + 1, equals - dot - 1);
            if (id == scene_settings().id)
                reader.read_param(value, scene_settings(), param, preset.scene);
            else if (const Effect* effect = reader.find_effect(value, id))
                reader.read_param(value, *effect, param, top.overrides[id]);
        });
    }
    if (!top.overrides.empty())
        preset.volumes.push_back(std::move(top));
}

} // namespace lacquer
