#include "core/effect/manifest.h"

#include "core/base/error.h"
#include "core/effect/scope.h"
#include "core/effect/value_json.h"

#include <algorithm>
#include <cmath>

namespace lacquer {
namespace {

std::string string_or(const JsonNode& node, const std::string& key, const std::string& fallback = "") {
    const auto found = node.find(key);
    return found ? found->string() : fallback;
}

bool flag(const JsonNode& node, const std::string& key) {
    const auto found = node.find(key);
    return found && found->boolean();
}

/// The first choice where the key is absent.
std::size_t choice(const JsonNode& node, const std::string& key, const Names& choices) {
    const auto found = node.find(key);
    return found ? found->choice(choices) : 0;
}

std::string read_name(const JsonNode& node) {
    if (!is_snake_case(node.string()))
        node.fail_expecting("a name in snake_case");
    return node.string();
}

std::string as_label(std::string name) {
    std::ranges::replace(name, '_', ' ');
    name[0] += 'A' - 'a';
    return name;
}

void read_range(Param& param, const JsonNode& node) {
    if (param.type == ParamType::color) {
        param.min = 0;
        param.max = 1;
    } else if (param.type == ParamType::integer) {
        param.min = -1e6;
        param.max = 1e6;
    }
    const auto read_end = [&](const char* key, double& end) {
        if (const auto found = node.find(key))
            end = param.type == ParamType::integer ? found->whole_number() : found->number();
    };
    read_end("min", param.min);
    read_end("max", param.max);
    if (param.min > param.max)
        node.fail("expected min to be no more than max");
}

Param read_param(const JsonNode& node, const fs::path& folder) {
    node.allow_only({"name", "label", "type", "default", "start", "min", "max", "unit", "choices", "raw", "help"});
    Param param{.name = read_name(node.at("name"))};
    if (contains({"enabled", "off", "mask", "changed"}, param.name))
        node.at("name").fail("this name is reserved");
    param.label = string_or(node, "label", as_label(param.name));
    param.help = string_or(node, "help");
    param.unit = string_or(node, "unit");
    param.type = static_cast<ParamType>(node.at("type").choice(param_type_names()));
    param.raw = flag(node, "raw");
    if (param.type == ParamType::choice)
        param.choices = node.at("choices").strings();
    else if (param.type != ParamType::boolean)
        read_range(param, node);

    const auto value_in_range = [&](const JsonNode& source) {
        Value value = read_value(param, source, folder);
        if (param.clamped(value) != value)
            source.fail_expecting(fmt::format("a value from {} to {}", param.min, param.max));
        return value;
    };
    param.default_value = value_in_range(node.at("default"));
    if (const auto start = node.find("start"))
        param.start_value = value_in_range(*start);
    return param;
}

Expression read_expression(const JsonNode& node, const Scope& scope) {
    if (node.is_number())
        return Expression(node.number());
    const std::string text = node.string();
    try {
        return Expression::parse(text, scope);
    } catch (const Error& error) {
        node.fail(error.what());
    }
}

class PassReader {
public:
    explicit PassReader(const Effect& effect)
        : effect_(effect), scope_(pass_scope(effect, effect.defaults(), {}, {})) {}

    void read_optional(const JsonNode& node, const std::string& key, Expression& expression) const {
        if (const auto found = node.find(key))
            expression = read_expression(*found, scope_);
    }

    [[nodiscard]] std::vector<PassSpec> read_passes(const JsonNode& list) {
        constexpr std::size_t most_passes = 64;
        const std::vector<JsonNode> nodes = list.items(most_passes);
        if (nodes.empty())
            list.fail_expecting("at least one pass");
        std::vector<PassSpec> passes;
        Names earlier;
        for (const JsonNode& node : nodes) {
            const PassSpec& pass = passes.emplace_back(read_pass(node));
            if (contains(earlier, pass.name) || contains({"input", "source", "depth", "normal", "uv"}, pass.name))
                node.fail(fmt::format("the pass name \"{}\" is taken", pass.name));
            for (const auto& read : pass.reads)
                if (!contains(earlier, read.first))
                    node.at("reads").fail(unknown_name_message("earlier pass", read.first, earlier));
            if (pass.kind == PassKind::pixel && (nodes.size() > 1 || effect_.filters_alpha || !effect_.tuned.empty()))
                node.fail("a pixel pass must be its effect's only pass, and cannot filter alpha");
            if (pass.kind == PassKind::pixel && (effect_.reads_depth || effect_.reads_normals))
                node.fail("a pixel pass cannot read depth or normals; expected the kind \"gather\"");
            earlier.push_back(pass.name);
        }
        if (passes.back().size || passes.back().format)
            nodes.back().fail("the last pass writes the frame, so it takes no size or format");
        return passes;
    }

private:
    [[nodiscard]] PassSpec read_pass(const JsonNode& node) {
        PassSpec pass{.serial = next_serial_++, .shader = node.at("shader").string()};
        pass.kind = static_cast<PassKind>(node.at("kind").choice({"pixel", "gather", "kernel"}));
        node.allow_only(keys_of(pass.kind));
        if (!effect_.sources.contains(pass.shader))
            node.at("shader").fail("the effect's folder has no .glsl file of this name");
        pass.name = node.find("name") ? read_name(node.at("name")) : "main";
        pass.compute_only = pass.kind == PassKind::kernel || flag(node, "compute");
        read_optional(node, "repeat", pass.repeat);
        read_optional(node, "loops", pass.loops);
        pass.reads = read_named(node, "reads");
        pass.values = read_named(node, "values");
        pass.constants = read_named(node, "constants");
        for (const auto& value : pass.values)
            if (effect_.find_param(value.first))
                node.at("values").at(value.first).fail("a parameter has this name already");
        if (const auto size = node.find("size"))
            pass.size = read_extent(*size);
        if (const auto format = node.find("format"))
            pass.format = static_cast<TargetFormat>(format->choice({"rgba16f", "rgba32f", "r32f"}));
        if (pass.kind == PassKind::kernel) {
            pass.group = read_extent(node.at("group"));
            pass.tile = read_extent(node.at("tile"));
        }
        return pass;
    }

    static Names keys_of(PassKind kind) {
        Names keys{"kind", "shader", "name", "values"};
        if (kind != PassKind::pixel)
            keys.insert(keys.end(), {"compute", "repeat", "size", "format", "reads", "constants", "loops"});
        if (kind == PassKind::kernel)
            keys.insert(keys.end(), {"group", "tile"});
        return keys;
    }

    [[nodiscard]] NamedExpressions read_named(const JsonNode& node, const std::string& key) const {
        NamedExpressions named;
        if (const auto found = node.find(key)) {
            for (const JsonNode& member : found->members()) {
                // These become names in GLSL.
                if (!is_snake_case(ascii_lower(member.key())))
                    member.fail("expected a name of letters, digits and underscores");
                named.emplace(member.key(), read_expression(member, scope_));
            }
        }
        return named;
    }

    [[nodiscard]] Extent read_extent(const JsonNode& node) const {
        const std::vector<JsonNode> sides = node.items();
        if (sides.size() != 2)
            node.fail_expecting("[width, height]");
        return {read_expression(sides[0], scope_), read_expression(sides[1], scope_)};
    }

    const Effect& effect_;
    Scope scope_;
    int next_serial_ = 0;
};

std::string read_id(const JsonNode& root, const EffectFolder& folder) {
    if (folder.built_in)
        return folder.path.filename().string();
    std::string id = string_or(root, "id", "custom:" + folder.path.filename().string());
    const auto parts = split(id, ':');
    if (parts.size() != 2 || !std::ranges::all_of(parts, is_snake_case))
        root.fail(fmt::format("\"{}\" cannot be the id; expected an \"id\" of two snake_case names with a colon "
                              "between them, such as \"studio:glow\"",
                              id));
    return id;
}

void read_description(Effect& effect, const JsonNode& root) {
    effect.title = string_or(root, "title", effect.id);
    effect.category = string_or(root, "category", "Custom");
    effect.summary = string_or(root, "summary");
    if (const auto point = root.find("at"))
        effect.default_point = static_cast<InjectionPoint>(point->choice(injection_point_names()));
    if (const auto rank = root.find("rank"))
        effect.rank = static_cast<int>(std::clamp(rank->whole_number(), -1e6, 1e6));
    effect.animated = flag(root, "animated");
    effect.filters_alpha = choice(root, "alpha", {"keep", "filter"}) == 1;
    effect.display_encoded = choice(root, "color", {"linear", "display"}) == 1;
    if (const auto inputs = root.find("inputs"))
        for (const JsonNode& input : inputs->items())
            (input.choice({"depth", "normals"}) == 0 ? effect.reads_depth : effect.reads_normals) = true;
}

void read_params(Effect& effect, const JsonNode& root, const fs::path& folder) {
    constexpr std::size_t most_params = 128;
    for (const JsonNode& node : root.at("params").items(most_params)) {
        Param param = read_param(node, folder);
        if (effect.find_param(param.name))
            node.at("name").fail("another parameter has this name");
        effect.params.push_back(std::move(param));
    }
    const Scope scope = param_scope(effect, effect.defaults());
    const auto active = root.find("active");
    effect.active = active ? read_expression(*active, scope) : Expression::parse("changed", scope);
    if (effect.active.holds(scope))
        root.at("active").fail("holds at the defaults; an effect must be neutral until it is overridden");
}

} // namespace

Effect read_effect(EffectFolder folder) {
    const JsonNode root =
        JsonNode::parse(folder.files.at(manifest_file_name), (folder.path / manifest_file_name).string());
    root.allow_only({"id", "title", "category", "summary", "at", "rank", "animated", "alpha", "color", "inputs",
                     "params", "active", "mix", "passes", "tuned"});
    Effect effect{.id = read_id(root, folder), .built_in = folder.built_in, .folder = folder.path.string()};
    for (const auto& [name, text] : folder.files)
        effect.revision = effect.revision * 31 + std::hash<std::string>{}(name + text);
    folder.files.erase(manifest_file_name);
    effect.sources = std::move(folder.files);
    read_description(effect, root);
    read_params(effect, root, folder.path);

    PassReader reader(effect);
    reader.read_optional(root, "mix", effect.mix);
    if (const auto forms = root.find("tuned")) {
        for (const JsonNode& node : forms->items()) {
            node.allow_only({"when", "passes"});
            TunedForm& form = effect.tuned.emplace_back();
            reader.read_optional(node, "when", form.when);
            form.passes = reader.read_passes(node.at("passes"));
        }
    }
    if (!effect.built_in || root.find("passes"))
        effect.passes = reader.read_passes(root.at("passes"));
    return effect;
}

} // namespace lacquer
