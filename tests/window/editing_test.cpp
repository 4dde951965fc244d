#include "tests/window/studio.h"

namespace lacquer::test {
namespace {

double number(const Preset& preset, std::size_t volume, const InstanceId& id, const std::string& param) {
    return std::get<Numbers>(preset.volumes.at(volume).overrides.at(id).values.at(param))[0];
}

} // namespace

TEST_CASE_METHOD(Studio, "an added effect shows at once and a drag is one undo step", "[wine]") {
    start_with(with_overrides(""));
    CHECK(compare(picture(), original).largest == 0);
    CHECK_THAT(title(), Contains("look — Lacquer"));

    add_effect("blur");
    const Image added = picture();
    CHECK(compare(added, original).largest > 20);
    CHECK_THAT(title(), Contains("look* — Lacquer"));

    const Place slider = place("blur.intensity");
    drag(slider.at(0.9), slider.at(0.3));
    CHECK(number(saved(), 0, "blur", "intensity") == Approx(0.3).margin(0.02));
    CHECK(compare(picture(), rendered({"-p", look_file})).largest == 0);
    CHECK(compare(picture(), added).largest > 10);
    CHECK_THAT(title(), Contains("look — Lacquer"));

    key("ctrl+z");
    CHECK(compare(picture(), added).largest == 0);
    key("ctrl+z");
    CHECK(compare(picture(), original).largest == 0);
    CHECK(saved().volumes[0].overrides.empty());
    key("ctrl+y");
    CHECK(compare(picture(), added).largest == 0);

    click("tab/History");
    click("history/2");
    CHECK(number(saved(), 0, "blur", "intensity") < 0.4);
}

TEST_CASE_METHOD(Studio, "parameters can be typed and unchecked and reset and a colour can be entered") {
    start_with(with_overrides(R"("retro": {"intensity": 1, "lines": 20})"));
    set_number("retro.tint_strength/field", "0,25");
    set_number("retro.block/field", "900");
    click("retro.lines/tick");
    click("retro.tint");
    click("retro.tint/hex");
    type("ff8000");
    key("Return");
    key("Escape");
    Preset preset = saved();
    CHECK(number(preset, 0, "retro", "tint_strength") == 0.25);
    CHECK(number(preset, 0, "retro", "block") == 16);
    CHECK(number(preset, 0, "retro", "lines") == 20);
    CHECK(preset.volumes[0].overrides["retro"].off == std::set<std::string>{"lines"});
    CHECK(compare(picture(), rendered({"-p", look_file})).largest == 0);

    click("retro.block/reset");
    click("retro/None");
    preset = saved();
    CHECK(!preset.volumes[0].overrides["retro"].values.contains("block"));
    CHECK(compare(picture(), original).largest == 0);
    click("retro/All");
    preset = saved();
    CHECK(preset.volumes[0].overrides["retro"].values.size() == 6);
    CHECK(std::get<Numbers>(preset.volumes[0].overrides["retro"].values["tint"]) == Numbers{1, 0.502, 0});
}

TEST_CASE_METHOD(Studio, "Tab moves between number fields and saving commits the number being typed") {
    start_with(with_overrides(R"("blur": {"intensity": 1})"));
    click("blur.intensity/field");
    type("+0.9");
    key("Tab");
    type("3");
    key("Tab");
    type("2");
    key("shift+Tab");
    type("4");
    const Preset preset = saved();
    CHECK(number(preset, 0, "blur", "intensity") == 0.9);
    CHECK(number(preset, 0, "blur", "iterations") == 4);
    CHECK(number(preset, 0, "blur", "step") == 2);
}

TEST_CASE_METHOD(Studio, "a dialog that opens while a number is being typed keeps the number") {
    start_with(with_overrides(R"("blur": {"intensity": 1})"));
    set_number("blur.step/field", "2");
    click("blur.intensity/field");
    type("0.5");
    ask_to_close();
    click("answer/Cancel");
    CHECK(number(saved(), 0, "blur", "intensity") == 0.5);
}

TEST_CASE_METHOD(Studio, "the list scrolls to the selected volume and adding a volume ends solo") {
    start_with(with_overrides(R"("blur": {"intensity": 1})"));
    for (int i = 0; i < 7; ++i)
        key("ctrl+d");
    key("F2");
    type("Last");
    key("Return");
    CHECK(saved().volumes.at(7).name == "Last");

    click("volume/7/solo");
    click("add volume");
    click("Global volume");
    add_effect("line art");
    key("ctrl+s");
    CHECK(compare(picture(), rendered({"-p", look_file})).largest == 0);
}

TEST_CASE_METHOD(Studio, "the picture follows the chain as effects are reordered and bypassed and duplicated") {
    start_with(
        with_overrides(R"("line_art": {"intensity": 1}, "blur": {"intensity": 1}, "sharpen": {"intensity": 1})"));
    const Image before = picture();
    drag(place("chain/blur").at(), place("chain/sharpen").at(0.5, 0.1));
    drag(place("chain/line_art").at(), place("point/after_opaque").at());
    CHECK(saved().order ==
          Order{{InjectionPoint::after_opaque, {"line_art"}}, {InjectionPoint::before_post, {"blur", "sharpen"}}});
    CHECK(compare(picture(), before).largest > 20);
    CHECK(compare(picture(), rendered({"-p", look_file})).largest == 0);

    click("chain/line_art/bypass");
    move(place("chain/blur").at());
    click("chain/blur/duplicate");
    const Preset preset = saved();
    CHECK(preset.bypass == std::set<InstanceId>{"line_art"});
    CHECK(preset.order.at(InjectionPoint::before_post) == Names{"blur", "blur#2", "sharpen"});
    CHECK(compare(picture(), rendered({"-p", look_file})).largest == 0);
}

TEST_CASE_METHOD(Studio, "volumes are added, named, blended, soloed and deleted", "[wine]") {
    start_with(with_overrides(R"("blur": {"intensity": 0.2})"));
    const Image base = picture();
    key("ctrl+c");
    click("add volume");
    click("Sphere volume");
    key("ctrl+v");
    set_number("blur.intensity/field", "1");
    CHECK(!shows("blur.intensity/blended"));

    key("F2");
    type("50%s ##cave");
    key("Return");
    set_number("camera/0", "2.5");
    CHECK(shows("blur.intensity/blended"));
    const Preset preset = saved();
    REQUIRE(preset.volumes.size() == 2);
    CHECK(preset.volumes[1].name == "50%s ##cave");
    // The camera is 0.5 m outside a volume with a blend distance of 1 m, so the blend factor is 0.75.
    CHECK(compare(picture(), rendered({"--set", "blur.intensity=0.8"})).largest == 0);

    click("volume/1/solo");
    CHECK(compare(picture(), rendered({"--set", "blur.intensity=0.75"})).largest == 0);
    click("volume/1/solo");
    xdotool({"sleep", "0.4", "click", "--repeat", "2", "--delay", "60", "1"});
    settle();
    CHECK(!shows("rename"));
    click("volume/1/enabled");
    CHECK(compare(picture(), base).largest == 0);
    click("button/Duplicate Volume");
    click("volume/0");
    click("button/Delete Volume");
    CHECK(saved().volumes.at(1).name == "50%s ##cave copy");
    CHECK(compare(picture(), original).largest == 0);
}

TEST_CASE_METHOD(Studio, "looks are live thumbnails and trying one can be undone") {
    write("home/.local/share/lacquer/presets/mine.json", with_overrides(R"("line_art": {"intensity": 1})"));
    start_with(with_overrides(R"("blur": {"intensity": 1})"));
    const Image before = picture();
    const auto thumbnail = [&](const std::string& name) {
        return screenshot({place("look/" + name).at(0.2, 0.2), {30, 30}});
    };
    CHECK(compare(thumbnail("None"), thumbnail("mine")).share_within_2 < 0.2);

    click("look/mine");
    CHECK(compare(picture(), rendered({"-p", look_file, "--set", "line_art.intensity=1"})).largest == 0);
    key("ctrl+z");
    CHECK(compare(picture(), before).largest == 0);
}

TEST_CASE_METHOD(Studio, "an unknown effect is shown and kept") {
    start_with(with_overrides(R"("fog_machine": {"thick": [1, 2]}, "blur": {"intensity": 1})"));
    CHECK_THAT(notices(), Contains("fog_machine"));
    CHECK(shows("chain/fog_machine"));
    click("dismiss/0");
    set_number("blur.intensity/field", "0.5");
    key("ctrl+s");
    const JsonNode overrides = read_json(look_file).at("volumes").items()[0].at("overrides");
    CHECK(overrides.at("fog_machine").compact_text() == R"({"thick":[1,2]})");
    CHECK(overrides.at("blur").at("intensity").number() == 0.5);
}

} // namespace lacquer::test
