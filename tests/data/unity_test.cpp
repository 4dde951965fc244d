#include "core/effect/curve.h"
#include "core/exchange/lut_writer.h"
#include "core/exchange/unity/components.h"
#include "core/exchange/unity/export.h"
#include "core/exchange/unity/import.h"
#include "core/image/image_file.h"
#include "core/stack/preset_writer.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

#include <glm/gtx/euler_angles.hpp>

#include <regex>

namespace lacquer::test {
namespace {

const std::string bloom_guid = "0b2db86121404754db890f4c8dfe81b2";
const std::string adjustments_guid = "66f335fb1ffd8684294ad653bf1c7564";
const std::string curves_guid = "3eb4b772797da9440885e8bd939e9560";
const std::string lookup_guid = "e021b4c809a781e468c2988c016ebbea";
/// A YAML parser could mistake this GUID for a number.
const std::string custom_guid = "12345678901234567890123456789e12";

std::string field(const std::string& name, const std::string& value, bool checked = true) {
    return fmt::format("  {}:\n    m_OverrideState: {:d}\n    m_Value: {}\n", name, checked, value);
}

std::string object(const std::string& id, const std::string& guid, const std::string& name, const std::string& rest) {
    return fmt::format(
        "--- !u!114 &{}\nMonoBehaviour:\n  m_Script: {{fileID: 11500000, guid: {}, type: 3}}\n  m_Name: {}\n{}", id,
        guid, name, rest);
}

std::string asset(const Names& listed, const std::string& objects, std::string_view guid = unity::volume_profile_guid) {
    std::string list = guid == unity::volume_profile_guid ? "  components:\n" : "  settings:\n";
    for (const std::string& id : listed)
        list += "  - {fileID: " + id + "}\n";
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + objects +
           object("11400000", std::string(guid), "Cave", list);
}

const std::string sample =
    asset({"-9007199254740993", "0", "5", "6", "7"},
          object("-9007199254740993", bloom_guid, "",
                 "  active: 1\n" + field("skipIterations", "3") + field("intensity", "1.5") +
                     field("threshold", "2e-1", false) + field("tint", "{r: 1, g: 0.5,\n      b: 0.25, a: 1}")) +
              object("-9007199254740992", bloom_guid, "Bloom", "  active: 1\n" + field("intensity", "99")) +
              object("5", adjustments_guid, "ColorAdjustments",
                     "  active: 0\n" + field("postExposure", "1") + field("saturation", "-40")) +
              object("6", custom_guid, "Wobble", "  active: 1\n" + field("amount", "{x: 1, y: 2}")) +
              object("7", curves_guid, "ColorCurves", "  active: 1\n" + field("hueVsSat", R"(
      m_Curve:
        m_Curve:
        - {time: 0.2, value: 0.1, inSlope: 0, outSlope: Infinity}
        - {time: 0.6, value: 0.9, inSlope: 0, outSlope: 0})")));

struct Exchange : TempFolder {
    Preset read(const std::string& text, unity::Grading grading = unity::Grading::hdr) {
        return unity::import_profile(text, file, grading, library(), diagnostics = {});
    }

    Preset round_trip(const Preset& preset, const VolumeSelection& selection = {},
                      unity::Grading grading = unity::Grading::hdr) {
        written = unity::export_profile(preset, selection, file, library());
        create_folder(file.parent_path());
        written.write({});
        return read(read_text(file), grading);
    }

    fs::path file = resolved_path(path()) / "Assets/Looks/Cave.asset";
    Diagnostics diagnostics;
    unity::ProfileExport written;
};

double number(const Preset& preset, const std::string& id, const std::string& param, std::size_t axis = 0) {
    return std::get<Numbers>(preset.volumes.at(0).overrides.at(id).values.at(param)).at(axis);
}

/// Returns the active effects, with their numbers rounded to float as Unity stores them.
auto active_effects(const Preset& preset) {
    std::vector<std::pair<InstanceId, Values>> all;
    for (ResolvedEffect& entry : resolve(preset, library())) {
        for (Value& value : entry.values)
            if (auto* numbers = std::get_if<Numbers>(&value))
                for (double& each : *numbers)
                    each = static_cast<float>(each);
        if (entry.active)
            all.emplace_back(entry.id, entry.values);
    }
    return all;
}

} // namespace

TEST_CASE_METHOD(Exchange, "an import reads the listed components by GUID and keeps unchecked or inactive values") {
    const Preset preset = read(sample);
    const auto& overrides = preset.volumes.at(0).overrides;
    CHECK(preset.name == "Cave");
    CHECK(number(preset, "bloom", "intensity") == 1.5);
    CHECK(number(preset, "bloom", "tint", 2) == 0.25);
    CHECK(number(preset, "bloom", "threshold") == 0.2);
    CHECK(overrides.at("bloom").off == std::set<std::string>{"threshold"});
    CHECK_FALSE(overrides.at("color_adjustments").enabled);
    CHECK_FALSE(overrides.at("hue_saturation#inactive").enabled);
    CHECK(curve_at(std::get<CrossFade>(overrides.at("hue_saturation").values.at("hue_vs_sat")), {0.5, true}, 0.59) ==
          0.1);
    CHECK_THAT(all_messages(diagnostics), Contains("kept") && Contains("Wobble"));
    CHECK(read("\xef\xbb\xbf" + std::regex_replace(sample, std::regex("\n"), "\r\n") + "\r\n") == preset);
    CHECK(read(std::regex_replace(sample, std::regex("\n"), "\r")) == preset);
}

TEST_CASE_METHOD(Exchange, "an export writes back what the import preserved") {
    const auto grading = GENERATE(unity::Grading::hdr, unity::Grading::ldr);
    const Preset first = parse_preset(preset_to_json(read(sample, grading), library(), ".").text());
    const Preset second = round_trip(first, {}, grading);
    CHECK(active_effects(second) == active_effects(first));
    CHECK(second.volumes[0].overrides.at("hue_saturation#inactive").applies("saturation"));
    CHECK(written.lost.empty());
    CHECK_THAT(written.manual_steps.at(0), Contains(grading == unity::Grading::ldr ? "Low" : "High"));
    const std::string text = read_text(file);
    CHECK_THAT(text, Contains(object("6", custom_guid, "Wobble", "  active: 1\n" + field("amount", "{x: 1, y: 2}"))));
    CHECK_THAT(text, Contains("  active: 1\n" + field("skipIterations", "3") + field("threshold", "0.2", false)));
    CHECK_THAT(text, Contains("outSlope: Infinity") && Contains("<length>k__BackingField: 2\n      m_Loop: 1"));
    round_trip(second, {}, grading);
    CHECK(read_text(file) == text);
}

TEST_CASE_METHOD(Exchange, "in LDR mode exposure, tone mapping and the LUT come before the grade") {
    round_trip(look(R"("color_adjustments": {"post_exposure": 1, "contrast": 9}, "tonemapping": {"mode": "aces"},
                           "white_balance": {"tint": 4}, "vignette": {"intensity": 0.2}, "color_lookup": {})"));
    CHECK(read(read_text(file), unity::Grading::ldr).order.at(InjectionPoint::post) ==
          Names{"vignette", "color_adjustments#exposure", "tonemapping", "color_lookup", "white_balance",
                "color_adjustments", "hue_saturation"});
}

TEST_CASE_METHOD(Exchange, "any values of URP's fields survive an export and an import") {
    Random random(GENERATE(range(0U, 12U)));
    Preset preset{.volumes = {{}}};
    for (const unity::Component& component : unity::components()) {
        for (const unity::Field& each : component.fields) {
            if (component.pipeline != unity::Pipeline::urp || component.guid.empty() || each.param.empty() ||
                random.chance(0.3))
                continue;
            const Effect& effect = *library().find(each.effect);
            const Param& param = effect.params.at(effect.find_param(each.param).value());
            Numbers numbers{};
            for (std::size_t i = 0; i < component_count(param.type); ++i)
                numbers[i] = param.type == ParamType::boolean ? random.integer(0, 1)
                             : param.type == ParamType::choice || param.type == ParamType::integer
                                 ? random.integer(0, 2)
                                 : random.real(-1, 3);
            Override& target = preset.volumes[0].overrides[each.effect];
            target.values[each.param] = component_count(param.type) > 0 ? param.clamped(numbers) : param.default_value;
            if (random.chance(0.2))
                target.off.insert(each.param);
            target.enabled = random.chance(0.8);
        }
    }
    CHECK(active_effects(round_trip(preset)) == active_effects(preset));
    INFO(join(written.lost));
    CHECK(written.lost.empty());
}

TEST_CASE_METHOD(Exchange, "blended curves and LUTs are exported as one curve and one LUT") {
    const std::string cube = write("a.cube", cube_text(3, [](Rgb c) { return Rgb{c[2], c[0], c[1]}; }));
    const Preset preset = parse_preset(R"({"lacquer": 1, "volumes": [
        {"overrides": {"color_curves": {"master": [[0, 0.1, 0, 0], [0.4, 0.6, 1, 0.5], [1, 0.9, 0, 0]]}}},
        {"sphere": {"center": [9, 0, 0]}, "blend_distance": 2, "overrides": {
            "color_curves": {"master": [[0.2, 0.2, 0, 0], [0.7, 0.5, 1, 1]]}, "vignette": {"intensity": 0.4},
            "color_lookup": {"contribution": 1, "texture": ")" +
                                       cube + R"("}}}]})");
    const Preset back = round_trip(preset, {.at = Vec3{7, 0, 0}});
    CHECK(number(back, "vignette", "intensity") == Approx(0.3));
    const auto& curve = std::get<CrossFade>(back.volumes[0].overrides.at("color_curves").values.at("master"));
    for (int step = 0; step <= 20; ++step)
        CHECK(curve_at(curve, {}, step / 20.0) ==
              Approx(
                  curve_at(std::get<CrossFade>(resolve(preset, library(), {7, 0, 0}).at(1).values[0]), {}, step / 20.0))
                  .margin(1e-4));
    const Lut strip = read_lut(*back.files().begin(), LutLayout{LutLayout::Kind::unity});
    CHECK(strip.side == 32);
    CHECK(strip({1, 0, 0})[1] == Approx(0.75).margin(0.004));
    CHECK_THAT(read_text(file.parent_path() / "Cave_lut.png.meta"), Contains("sRGBTexture: 0"));
    CHECK_FALSE(round_trip(preset, {.volume = 0}).instances().contains("vignette"));
}

TEST_CASE_METHOD(Exchange, "textures are found through the project's .meta files") {
    const std::string text =
        asset({"1"}, object("1", bloom_guid, "Bloom",
                            field("dirtTexture", "{fileID: 2800000, guid: " + custom_guid + ", type: 3}")));
    round_trip(read(text));
    CHECK_THAT(all_messages(diagnostics), Contains(custom_guid));

    const std::string dirt = write("Assets/Art/dirt é.png", encode_image(test_picture({4, 4}), {}));
    write("Assets/Art/dirt é.png.meta", "fileFormatVersion: 2\r\nguid: " + custom_guid + "\r\n");
    CHECK(round_trip(read(text)).files() == std::set{resolved_path(dirt)});
    CHECK(written.files.size() == 1);
    const Preset inside = read(text);
    file = resolved_path(path()) / "other/Cave.asset";
    CHECK(read_text(*round_trip(inside).files().begin()) == read_text(dirt));
    CHECK_THROWS_WITH(written.write({file}), Contains("never overwritten"));
}

TEST_CASE_METHOD(Exchange, "a grain texture is imported with the alpha that URP reads") {
    const auto meta_for = [&](const std::string& grain) {
        round_trip(look(R"("film_grain": {"type": "custom", "intensity": 1, "texture": ")" + grain + R"("})"));
        return written.files.size() == 1 ? "" : read_text(file.parent_path() / "Cave_film_grain_texture.png.meta");
    };
    CHECK_THAT(meta_for(write_picture("alpha.png", test_picture({8, 8}, 1, true))),
               Contains("alphaUsage: 1") && Contains("textureType: 10"));
    const std::string grey = write_picture("Assets/grey.png", test_picture({8, 8}));
    write("Assets/grey.png.meta", "guid: " + custom_guid + "\n  alphaUsage: 1\n");
    CHECK_THAT(meta_for(grey), Contains("alphaUsage: 2") && Contains("textureType: 10"));
    write("Assets/grey.png.meta", "guid: " + custom_guid + "\n  alphaUsage: 2\n");
    CHECK(meta_for(grey).empty());
}

TEST_CASE_METHOD(Exchange, "a project's LUT strip is used only if URP accepts it, and no other file is replaced") {
    const std::string unrelated = write("Assets/Looks/Cave_lut.png", "mine");
    const auto exported_strip = [&](int side, const std::string& settings) {
        const std::string strip =
            write("Assets/strip.png", encode_lut(Lut::of(side, std::identity()), LutFormat::unity, ""));
        write("Assets/strip.png.meta", "guid: " + custom_guid + "\n" + settings);
        return *round_trip(look(R"("color_lookup": {"contribution": 1, "texture": ")" + strip + R"("})"))
                    .files()
                    .begin();
    };
    CHECK(exported_strip(16, "sRGBTexture: 0").filename() == "strip.png");
    CHECK(exported_strip(17, "sRGBTexture: 0\nnPOTScale: 0").filename() == "strip.png");
    CHECK(exported_strip(17, "sRGBTexture: 0\nnPOTScale: 1").filename() == "Cave_2_lut.png");
    CHECK(exported_strip(16, "sRGBTexture: 1").filename() == "Cave_2_lut.png");
    CHECK(read_lut(exported_strip(8, "sRGBTexture: 0")).side == 16);
    CHECK(read_lut(exported_strip(66, "sRGBTexture: 0\nnPOTScale: 0")).side == 65);
    CHECK_THAT(join(written.manual_steps), Contains("LUT Size to 65"));
    CHECK(read_text(unrelated) == "mine");
}

TEST_CASE_METHOD(Exchange, "an export warns that URP does not fade the curves of a partial volume") {
    Preset preset = look(R"("color_curves": {"red": [[0, 0.2, 1, 1], [1, 1, 1, 1]]})");
    round_trip(preset);
    CHECK(written.lost.empty());
    preset.volumes[0].weight = 0.5;
    round_trip(preset);
    CHECK_THAT(join(written.lost), Contains("color_curves.red: URP does not fade a curve"));
}

TEST_CASE_METHOD(Exchange, "an export lists what it loses and keeps special characters in the name", "[linux]") {
    Preset preset =
        look(R"("snn": {"intensity": 1}, "tonemapping": {"mode": "agx"}, "vignette#again": {"intensity": 0.1},
        "vignette": {"intensity": 0.3, "mask": {"invert": true}}, "depth_of_field": {"mode": "bokeh", "max_radius": 30},
        "bloom": {"intensity": 1})");
    preset.order[InjectionPoint::after_post] = {"bloom"};
    file.replace_filename("a: \"b\" #é.asset");
    CHECK(round_trip(preset).name == "a: \"b\" #é");
    CHECK_THAT(join(written.lost), Contains("snn: URP has no") && Contains("no agx") &&
                                       Contains("vignette#again: URP runs this effect once") &&
                                       Contains("mask of vignette") && Contains("max_radius") &&
                                       Contains("bloom runs after vignette"));
}

TEST_CASE_METHOD(Exchange, "a box is mirrored into Unity's left-handed coordinates") {
    const Box box{{1, 2, 3}, {2, 4, 6}, {20, 50, -70}};
    round_trip({.volumes = {{.priority = 3, .blend_distance = 4, .shape = box}}});
    const std::string& text = written.manual_steps.back();
    CHECK_THAT(text, Contains("Position (-1, 2, 3)") && Contains("Size (2, 4, 6), Blend Distance 4") &&
                         Contains("Priority 3"));
    glm::dvec3 angles;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    REQUIRE(std::sscanf(&text[text.find("Rotation")], "Rotation (%lf, %lf, %lf)", &angles.x, &angles.y, &angles.z) ==
            3);
    angles = glm::radians(angles);
    for (const double side : {-1, 1}) {
        const glm::dvec4 corner = glm::eulerAngleYXZ(angles.y, angles.x, angles.z) * glm::dvec4(2 * side, 4, 6, 0);
        CHECK(distance_to(box, {1 - corner.x, 2 + corner.y, 3 + corner.z}) == Approx(std::sqrt(14.0)).margin(1e-3));
    }
}

TEST_CASE_METHOD(Exchange, "HDRP and Post Processing Stack v2 and OneLastKiss import where they have counterparts") {
    const Preset hdrp = read(asset(
        {"1", "2"},
        object("1", "24f077503be6ae942a1e1245dbd53ea9", "Bloom", field("intensity", "0.2") + field("anamorphic", "1")) +
            object("2", custom_guid, "OneLastKiss", field("intensity", "1") + field("grandientRotate", "90"))));
    CHECK(number(hdrp, "bloom", "threshold") == 0);
    CHECK(number(hdrp, "bloom", "intensity") == Approx((std::exp2(0.2) - 1) / (2 - std::exp2(0.2))));
    CHECK(number(hdrp, "line_art", "angle") == 90);
    CHECK_THAT(all_messages(diagnostics), Contains("Bloom.anamorphic"));
    CHECK(active_effects(round_trip(hdrp)) == active_effects(hdrp));

    const std::string lens = object("1", "9b77c5407dc277943b591ade9e6b18c5", "",
                                    field("enabled", "1") + field("intensity", "-40") + field("centerY", "0.5"));
    const std::string grade =
        object("2", "adb84e30e02715445aeb9959894e3b4d", "", field("enabled", "0") + field("mixerRedOutBlueIn", "30"));
    const std::string v2_text = std::regex_replace(std::regex_replace(lens + grade, std::regex("m_Value"), "value"),
                                                   std::regex("m_OverrideState"), "overrideState");
    const Preset old = read(asset({"1", "2"}, v2_text, unity::stack_v2_profile_guid));
    CHECK(number(old, "lens_distortion", "intensity") == -0.4);
    CHECK(old.volumes[0].overrides.at("lens_distortion").values.at("center") == Value(Numbers{0.5, 0.75}));
    CHECK(number(old, "channel_mixer", "red_out_blue_in") == 30);
    CHECK(active_effects(old).size() == 1);

    const Preset urp12 = read(asset(
        {"1"}, object("1", lookup_guid, "", field("texture", "{fileID: 0}") + field("contribution", "1", false))));
    CHECK(urp12.volumes[0].overrides.at("color_lookup").applies("contribution"));
}

TEST_CASE_METHOD(Exchange, "a file that is not a profile is refused with the cause") {
    CHECK_THROWS_WITH(unity::import_profile(write("a.asset", "version https://git-lfs.github.com/spec/v1\n"), {},
                                            library(), diagnostics),
                      Contains("git lfs pull"));
    CHECK_THROWS_WITH(read(std::string("\0\0\0\x16", 4)), Contains("Force Text"));
    CHECK_THROWS_WITH(read(sample + "<<<<<<< HEAD\n"), Contains("merge conflict"));
    CHECK_THROWS_WITH(read(object("1", bloom_guid, "", "")), Contains("holds no profile"));
    CHECK_THROWS_WITH(read(asset({"1"}, object("1", bloom_guid, "", field("scatter", "0,5")))),
                      Contains("Cave.asset:9:") && Contains("expected a number"));
    CHECK_THROWS_WITH(read(asset({"1"}, object("1", bloom_guid, "", "  a: " + std::string(100000, '[')))),
                      Contains("not YAML"));

    Random random(3);
    int refused = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::string damaged = sample;
        damaged.erase(random.integer(0, static_cast<int>(sample.size()) - 1), random.integer(1, 40));
        Diagnostics outcome;
        outcome.attempt([&] { parse_preset(preset_to_json(read(damaged), library(), ".").text()); });
        refused += outcome.all().empty() ? 0 : 1;
    }
    CHECK((refused > 20 && refused < 180));
}

} // namespace lacquer::test
