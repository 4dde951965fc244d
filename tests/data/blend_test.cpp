#include "core/stack/blend.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

using namespace lacquer;
using namespace lacquer::test;

namespace {

Preset with_volumes(const std::string& volumes) {
    return parse_preset(R"({"lacquer": 1, "volumes": [)" + volumes + "]}");
}

Value value_of(const Preset& preset, const std::string& param, const Vec3& at = {}) {
    const ResolvedEffect entry = resolve(preset, library(), at).at(0);
    return entry.values.at(entry.effect->find_param(param).value());
}

double number_of(const Preset& preset, const std::string& param, const Vec3& at = {}) {
    return std::get<Numbers>(value_of(preset, param, at))[0];
}

Names ids_of(const ResolvedStack& stack) {
    Names ids;
    for (const ResolvedEffect& entry : stack)
        ids.push_back(entry.id);
    return ids;
}

} // namespace

TEST_CASE("volumes blend in ascending priority with ties in file order") {
    const Preset preset = with_volumes(R"(
        {"priority": 2, "weight": 0.5, "overrides": {"test:types": {"real": 8}}},
        {"priority": 1, "overrides": {"test:types": {"real": 1}}},
        {"priority": 1, "weight": 0.25, "overrides": {"test:types": {"real": 5}}})");
    CHECK(number_of(preset, "real") == 5);
}

TEST_CASE("each type of parameter blends by its own rule") {
    const Preset preset = with_volumes(R"({"weight": 0.29, "overrides": {"test:types": {
        "whole": 100, "flag": true, "filter": "hard", "offset": [10, -20], "glow": [4, 1, 0], "picture": "a.png"}}})");
    CHECK(number_of(preset, "whole") == 29);
    CHECK(number_of(preset, "flag") == 1);
    CHECK(number_of(preset, "filter") == 2);
    CHECK(std::get<Numbers>(value_of(preset, "offset"))[1] == Approx(-5.8));
    CHECK(number_of(preset, "glow") == Approx(1.16));
    CHECK(std::get<fs::path>(value_of(preset, "picture")) == resolved_path("/looks/a.png"));
}

TEST_CASE("integers are truncated toward zero after each volume") {
    const std::string half_way = R"({"weight": 0.5, "overrides": {"test:types": {"whole": -7}}})";
    CHECK(number_of(with_volumes(half_way), "whole") == -3);
    CHECK(number_of(with_volumes(half_way + "," + half_way + "," + half_way + "," + half_way), "whole") == -6);
}

TEST_CASE("curves and LUTs cross-fade with the identity among the sources") {
    const Preset preset = with_volumes(R"(
        {"weight": 0.5, "overrides": {"test:types": {"table": "a.cube", "curve": [[0, 1, 0, 0]]}}},
        {"weight": 0.5, "overrides": {"test:types": {"table": "b.cube"}}},
        {"weight": 0.5, "overrides": {"test:types": {"table": "a.cube"}}})");
    CHECK(std::get<CrossFade>(value_of(preset, "table")) ==
          CrossFade{{{}, 0.125}, {resolved_path("/looks/a.cube"), 0.625}, {resolved_path("/looks/b.cube"), 0.25}});
    CHECK(std::get<CrossFade>(value_of(preset, "curve")) == CrossFade{{{}, 0.5}, {Curve{{0, 1, 0, 0}}, 0.5}});
}

TEST_CASE("disabled volumes and overrides and parameters are not applied") {
    const Preset preset = with_volumes(R"(
        {"overrides": {"snn": {"intensity": 0.5, "radius": 9, "off": ["radius"]}}},
        {"overrides": {"snn": {"enabled": false, "intensity": 0.7}}},
        {"enabled": false, "overrides": {"snn": {"intensity": 0.9}}},
        {"weight": 0, "overrides": {"snn": {"radius": 1}}})");
    CHECK(number_of(preset, "intensity") == 0.5);
    CHECK(number_of(preset, "radius") == 5);
}

TEST_CASE("a local volume fades with the square of the distance") {
    const Volume sphere{.weight = 0.5, .blend_distance = 4, .shape = Sphere{{1, 0, 0}, 2}};
    CHECK(blend_factor(sphere, {2, 0, 0}) == 0.5);
    CHECK(blend_factor(sphere, {5, 0, 0}) == 0.375);
    CHECK(blend_factor(sphere, {7, 0, 0}) == 0);
    CHECK(blend_factor(sphere, {9, 0, 0}) == 0);

    const Volume hard{.shape = Box{.size = {2, 2, 2}}};
    CHECK(blend_factor(hard, {1, 1, 1}) == 1);
    CHECK(blend_factor(hard, {1.001, 0, 0}) == 0);
    CHECK(distance_to(hard.shape, {4, 5, 0}) == Approx(5));
}

TEST_CASE("a box rotates right-handed about x and then y and then z") {
    // A rod along x that is rotated 30 degrees about y has its +x end toward -z.
    const Box rod{.size = {10, 0.1, 0.1}, .rotation_degrees = {0, 30, 0}};
    CHECK(distance_to(rod, {4 * std::sqrt(0.75), 0, -2}) == 0);
    CHECK(distance_to(rod, {4 * std::sqrt(0.75), 0, 2}) > 3);
    // Rotating about x takes a rod from y to z, and then rotating about y takes it to x. The reverse order would leave
    // it along z.
    const Box upright{.size = {0.1, 10, 0.1}, .rotation_degrees = {90, 90, 0}};
    CHECK(distance_to(upright, {4, 0, 0}) == 0);
    CHECK(distance_to(Box{.size = upright.size, .rotation_degrees = {90, 90, 90}}, {0, 4, 0}) == 0);
}

TEST_CASE("explicitly ordered effects run first and the rest by rank and id and label") {
    const Preset preset = parse_preset(R"({"lacquer": 1, "bypass": ["blur"],
        "order": {"before_post": ["blur", "line_art"], "after_opaque": ["retro", "snn#absent"]},
        "volumes": [{"overrides": {"sharpen#b": {}, "sharpen#a": {}, "sharpen": {}, "snn": {}, "blur": {"intensity": 1},
                                   "retro": {"intensity": 1}, "line_art": {}, "atmos": {}}}]})");
    const ResolvedStack stack = resolve(preset, library());
    CHECK(ids_of(stack) == Names{"retro", "atmos", "blur", "line_art", "snn", "sharpen", "sharpen#a", "sharpen#b"});
    CHECK(stack[0].point == InjectionPoint::after_opaque);
    CHECK(stack[0].active);
    CHECK_FALSE(stack[2].active);
}

TEST_CASE("an override that can never become active is detected") {
    CHECK(never_active(look(R"("snn": {"radius": 8})"), library()) == Names{"snn"});
    CHECK(never_active(look(R"("snn": {"intensity": 1, "radius": 0})"), library()) == Names{"snn"});
    CHECK(never_active(look(R"("snn": {"enabled": false, "radius": 8})"), library()).empty());
    const Preset far_away = with_volumes(R"({"overrides": {"snn": {"radius": 8}}},
        {"sphere": {"center": [99, 0, 0]}, "overrides": {"snn": {"intensity": 1}}})");
    CHECK(never_active(far_away, library()).empty());
}

TEST_CASE("in random stacks values stay in range and are the sum of their contributions") {
    Random random(11);
    int blended_values = 0;
    for (int round = 0; round < 300; ++round) {
        const Preset preset = random_preset(random);
        const Vec3 at{random.real(-3, 3), random.real(-3, 3), random.real(-3, 3)};
        const ResolvedStack stack = resolve(preset, library(), at);
        REQUIRE(stack.size() == preset.instances().size());
        for (const ResolvedEffect& entry : stack) {
            for (std::size_t i = 0; i < entry.values.size(); ++i) {
                const Param& param = entry.effect->params[i];
                REQUIRE(param.clamped(entry.values[i]) == entry.values[i]);
                if (param.type != ParamType::real)
                    continue;
                const double base = std::get<Numbers>(param.default_value)[0];
                double sum = base;
                for (const Contribution& part : contributions(preset, entry.id, param, at)) {
                    const Value& value = preset.volumes[part.volume].overrides.at(entry.id).values.at(param.name);
                    sum += part.weight * (std::get<Numbers>(value)[0] - base);
                    blended_values += part.weight < 1;
                }
                REQUIRE(std::get<Numbers>(entry.values[i])[0] == Approx(sum).margin(1e-9));
            }
        }
    }
    CHECK(blended_values > 100);
}
