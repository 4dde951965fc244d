#include "core/effect/curve.h"
#include "tests/support/gltf_file.h"
#include "tests/window/studio.h"

namespace lacquer::test {
namespace {

struct Palette : Studio {
    Value saved_value(const std::string& id, const std::string& param) {
        return saved().volumes[0].overrides.at(id).values.at(param);
    }
    Curve saved_keys(const std::string& id, const std::string& param) {
        return keys_of(std::get<CrossFade>(saved_value(id, param))[0]);
    }
    void check_picture() { CHECK(compare(picture(), rendered({"-p", look_file})).largest == 0); }
};

} // namespace

TEST_CASE_METHOD(Palette, "a colour wheel is dragged toward a hue, and undone in one step") {
    start_with(with_overrides(R"("lift_gamma_gain": {})"));
    const Place wheel = place("lift_gamma_gain.gain");
    drag(wheel.at(), wheel.at(0.5, 0));
    const auto gain = std::get<Numbers>(saved_value("lift_gamma_gain", "gain"));
    CHECK(gain[0] == 1);
    CHECK(gain[1] == Approx(0.7).margin(0.03));
    CHECK(gain[2] == Approx(gain[1]).margin(0.01));
    check_picture();
    key("ctrl+z");
    CHECK(compare(picture(), original).largest == 0);
}

TEST_CASE_METHOD(Palette, "keys of a curve and stops of a gradient are added, moved and removed") {
    start_with(with_overrides(R"("color_curves": {}, "gradient_map": {"intensity": 0.5})"));
    const Place graph = place("color_curves.master");
    drag(graph.at(), graph.at(0.5, 0.25));
    const Curve keys = saved_keys("color_curves", "master");
    REQUIRE(keys.size() == 3);
    CHECK(curve_at(keys, {}, 0.5) == Approx(0.75).margin(0.02));
    check_picture();
    drag(graph.at(0.5, 0.25), graph.at(0.5, 0.25), 3);
    CHECK(saved_keys("color_curves", "master").size() == 2);

    click("color_curves");
    const Place bar = place("gradient_map.gradient");
    drag(bar.at(), bar.at(0.25, 0.5));
    const Curve stops = saved_keys("gradient_map", "gradient");
    REQUIRE(stops.size() == 3);
    CHECK(gradient_at(stops, 0.25)[0] == Approx(0.5).margin(0.02));
    check_picture();
}

TEST_CASE_METHOD(Palette, "a card warns that an image has no depth and a click in a scene sets the focus") {
    start_with(with_overrides(R"("depth_of_field": {"mode": "bokeh"})"));
    CHECK(shows("depth_of_field/lack"));
    CHECK_FALSE(shows("depth_of_field.gaussian_start"));

    GltfFile file;
    file.add_quad({0, 1, -3}, {1, 1}, unlit({1, 0, 0}));
    file.add_quad({0, 0, -20}, {40, 40}, unlit({0, 0, 1}));
    file.add("cameras", R"("type": "perspective", "perspective": {"yfov": 1, "znear": 0.1})");
    file.add("nodes", R"("camera": 0)");
    drop("file://" + write("work/set.glb", file.glb()));
    CHECK_FALSE(shows("depth_of_field/lack"));
    for (const auto& [height, metres] : {std::pair(0.45, 3), std::pair(0.55, 20)}) {
        click("depth_of_field.focus_distance/pick");
        drag(place("picture").at(0.5, height), place("picture").at(0.5, height));
        CHECK(std::get<Numbers>(saved_value("depth_of_field", "focus_distance"))[0] == Approx(metres).margin(0.01));
    }
}

TEST_CASE_METHOD(Palette, "a mask is set in its card and can be viewed") {
    start_with(with_overrides(R"("gaussian_blur": {"intensity": 1})"));
    click("gaussian_blur/mask");
    set_number("gaussian_blur.mask.luminance/1", "0.4");
    CHECK(saved_value("gaussian_blur", "mask.luminance") == Value(Numbers{0, 0.4}));
    check_picture();
    click("gaussian_blur/mask/view");
    CHECK(compare(picture(), rendered({"-p", look_file, "--set", "gaussian_blur.mask.show=true"})).largest == 0);
    click("gaussian_blur/mask/view");
    click("gaussian_blur/mask/remove");
    CHECK_FALSE(saved().volumes[0].overrides.at("gaussian_blur").has_mask());
}

TEST_CASE_METHOD(Palette, "a new effect reloads at each save, and an error names its line and keeps the picture") {
    start_with(with_overrides(""));
    click("menu/File");
    click("New Effect…");
    key("ctrl+a");
    type(*this / "work/flat");
    key("Return");
    key("ctrl+s");
    CHECK(read_json(look_file).at("effect_paths").strings() == Names{"flat"});
    CHECK(compare(picture(), original).largest > 30);
    check_picture();

    // write() replaces the file by renaming, as text editors do.
    const auto save = [&](const std::string& start, const std::string& color) {
        write("work/flat/main.glsl",
              start + "vec3 apply(vec3 color, ivec2 pixel, Params p) {\n    return " + color + ";\n}\n");
    };
    const auto wait_for = [&](const Rgba& color) {
        wait_until("the new colour", [&] { return picture().at(50, 5) == color; });
    };
    save("", "vec3(1, 0, 0)");
    wait_for({1, 0, 0, 1});
    save("\xef\xbb\xbf// 色を塗る\n", "vec3(0, 1, 0) +");
    wait_until("the error", [&] { return notices().find("main.glsl:3") != std::string::npos; });
    CHECK(picture().at(50, 5) == Rgba{1, 0, 0, 1});
    save("\xef\xbb\xbf// 色を塗る\n", "vec3(0, 0, 1)");
    wait_for({0, 0, 1, 1});
    settle();
    CHECK(notices().empty());
}

} // namespace lacquer::test
