#include "app/document/curve_edits.h"
#include "app/document/document.h"
#include "app/document/edits.h"
#include "app/document/effect_catalog.h"
#include "core/stack/override_json.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

namespace lacquer::test {
namespace {

using namespace document;

struct Catalog : TempFolder {
    void save(const std::string& params) const {
        write("mine/glow/main.glsl", "");
        write("mine/glow/effect.json",
              R"({"id": "my:glow", "passes": [{"kind": "pixel", "shader": "main.glsl"}], "params": [)" + params + "]}");
    }

    /// A change counts once it has been seen twice.
    bool changed() { return catalog.poll(diagnostics) || catalog.poll(diagnostics); }

    Diagnostics diagnostics;
    EffectCatalog catalog{*this / "mine", {}, diagnostics};
    const std::string amount = R"({"name": "amount", "type": "float", "default": 0})";
};

} // namespace

TEST_CASE_METHOD(Catalog, "effects appear, change and break on disk, and a broken one keeps its last good form") {
    CHECK_FALSE(changed());
    save(amount);
    REQUIRE(changed());
    const Effect* first = catalog.current().find("my:glow");
    REQUIRE(first);
    const Preset preset = look(R"("my:glow": {"amount": 2})", catalog.current());

    save(amount + ",\n oops");
    REQUIRE(changed());
    CHECK(catalog.current().find("my:glow") == first);
    CHECK_THAT(join(effect_faults(preset, catalog.current())), Contains("effect.json") && Contains("line 2"));

    save(amount + R"(, {"name": "more", "type": "bool", "default": false})");
    REQUIRE(changed());
    CHECK(catalog.current().find("my:glow")->params.size() == 2);
    CHECK(effect_faults(preset, catalog.current()).empty());
}

TEST_CASE_METHOD(Catalog, "a value outlives a change of its parameter's type, in every undo step") {
    save(amount);
    REQUIRE(changed());
    const Preset preset = look(R"("my:glow": {"amount": 2, "mask": {"invert": true}})", catalog.current());
    Document document(preset);
    document.edit("Rename", [](State& state) { state.preset.name = "New"; });
    document.undo();
    const auto save_and_follow = [&](const std::string& params) {
        const EffectLibrary& before = catalog.current();
        save(params);
        REQUIRE(changed());
        document.convert([&](const Preset& old) { return carried_over(old, before, catalog.current(), path()); });
        CHECK_FALSE(document.is_modified());
    };
    save_and_follow(R"({"name": "amount", "type": "gradient", "default": null})");
    CHECK(document.steps().back().state->preset.volumes[0].overrides.at("my:glow").unknown.contains("amount"));
    save_and_follow(amount);
    save_and_follow(R"({"name": "amount", "type": "float", "default": 0, "max": 0.5})");
    save_and_follow(amount);
    CHECK(document.preset() == preset);
}

TEST_CASE_METHOD(Catalog, "a look's own effects and files are watched") {
    write("theirs/A.fs", "/*{}*/");
    Preset preset = look(fmt::format(R"("color_lookup": {{"texture": "{}"}})", write("a.cube", cube_text(2))));
    preset.effect_paths = {*this / "theirs"};
    catalog.follow(preset, diagnostics);
    CHECK(catalog.current().find("isf:a"));
    CHECK_FALSE(catalog.installed().find("isf:a"));
    write("a.cube", cube_text(3));
    CHECK(changed());
    CHECK_FALSE(changed());
}

TEST_CASE("saving does not place an effect that is not installed") {
    const Preset preset = look(R"("test:gain": {}, "snn": {})");
    CHECK(with_whole_order(preset, EffectLibrary()).order == Order{{InjectionPoint::before_post, {"snn"}}});
}

TEST_CASE("under any edits a curve stays in order, passes through its keys and never overshoots") {
    Random random(8);
    for (const CurveForm& form : {CurveForm{}, CurveForm{0.5}, CurveForm{0.5, true}}) {
        Curve keys;
        for (int step = 0; step < 200; ++step) {
            const auto any = [&] { return random.whole(0, static_cast<int>(keys.size()) - 1); };
            if (keys.size() < 3 || (keys.size() < 7 && random.chance(0.2)))
                add_key(keys, form, random.real(0.01, 0.99), random.real());
            else if (random.chance(0.2))
                remove_key(keys, form, any());
            else
                move_key(keys, form, any(), random.real(-0.2, 1.2), random.real(-0.2, 1.2));
            for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
                REQUIRE(keys[i][0] <= keys[i + 1][0]);
                if (keys[i][0] == keys[i + 1][0])
                    continue;
                REQUIRE(curve_at(keys, form, keys[i][0]) == Approx(keys[i][1]).margin(1e-9));
                const double between = curve_at(keys, form, random.real(keys[i][0], keys[i + 1][0]));
                REQUIRE((between - keys[i][1]) * (between - keys[i + 1][1]) <= 1e-4);
            }
        }
    }
}

TEST_CASE("a slope set by hand stays, and a gradient's stops pass each other") {
    Curve keys{{0, 0, 3, 3}, {1, 1, 1, 1}};
    add_key(keys, {}, 0.5, 0.25);
    CHECK(keys == Curve{{0, 0, 3, 3}, {0.5, 0.25, 0.75, 0.75}, {1, 1, 1.5, 1.5}});

    Curve stops{{0, 1, 0, 0}, {0.8, 0, 0, 1}};
    CHECK(add_stop(stops, 0.2) == 1);
    CHECK(move_stop(stops, 1, 7) == 2);
    CHECK(stops.back() == Numbers{1, 0.75, 0, 0.25});
}

} // namespace lacquer::test
