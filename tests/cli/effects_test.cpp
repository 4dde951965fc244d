#include "core/base/srgb.h"
#include "core/image/srgb_pixels.h"
#include "tests/support/workbench.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>

namespace lacquer::test {
namespace {

struct EffectWorkspace : Workbench {
    Image picture = test_picture({48, 32});
    std::string input = write_picture("in.png", picture);
    std::string output = *this / "out.png";
};

} // namespace

TEST_CASE_METHOD(EffectWorkspace,
                 "a new effect works at once, from the user's folder or a path that the preset names") {
    REQUIRE_THAT(run_lacquer({"new-effect", "Warm Edge"}).out, Contains("custom:warm_edge"));
    REQUIRE(run_lacquer({"render", input, "--set", "custom:warm_edge.intensity=1", "-o", output}).status == 0);
    const Image first = read_picture(output);
    CHECK(compare(first, picture).largest > 30);
    CHECK_THAT(run_lacquer({"new-effect", "Warm Edge"}).err, Contains("is taken"));
    CHECK_THAT(run_lacquer({"new-effect", "3d"}).err, Contains("starts with a letter"));
    write("data/lacquer/effects/Warm Edge/main.glsl", "vec3 apply(vec3 color, ivec2 pixel, Params p) { return color;");
    CHECK_THAT(run_lacquer({"render", input, "--set", "custom:warm_edge.intensity=1", "-o", output}).err,
               Contains("Warm Edge/main.glsl"));
    lacquer({"render", input, "-o", *this / "without.png", "-p",
             write_look(R"("vignette": {"intensity": 0.3}, "custom:warm_edge": {"intensity": 1, "enabled": false})")});

    REQUIRE(run_lacquer({"new-effect", *this / "game/fx/rim"}).status == 0);
    write("game/look.json", R"({"lacquer": 1, "effect_paths": ["fx"], "volumes": [{"overrides": {
        "custom:rim": {"intensity": 1, "mask": {"luminance": [0, 1]}}}}]})");
    fs::rename(*this / "game", *this / "moved");
    const std::string preset = *this / "moved/look.json";
    REQUIRE(run_lacquer({"render", input, "-p", preset, "-o", output}).err.empty());
    CHECK(compare(read_picture(output), first).largest == 0);
    CHECK_THAT(run_lacquer({"resolve", preset}).out, Contains("clear_radius") && Contains("luminance_softness"));
    REQUIRE(run_lacquer({"export", preset, "-o", *this / "copy.json"}).status == 0);
    CHECK_THAT(read_text(*this / "copy.json"), Contains("moved/fx") && Contains("luminance"));
}

TEST_CASE_METHOD(EffectWorkspace, "a broken effect in the user's folder fails only the looks that use it") {
    write("data/lacquer/effects/bad/effect.json", "{");
    const Outcome other = run_lacquer({"render", input, "-o", output});
    CHECK(other.status == 0);
    CHECK_THAT(replace_all(other.err, "\\", "/"), Contains("warning") && Contains("bad/effect.json"));
    CHECK(run_lacquer({"render", input, "--set", "custom:bad.intensity=1", "-o", output}).status == 1);
}

TEST_CASE_METHOD(EffectWorkspace, "render says that an effect needs depth, and check reads LUTs") {
    const Outcome flat = run_lacquer({"render", input, "--set", "depth_of_field.mode=bokeh", "-o", output});
    CHECK(flat.status == 0);
    CHECK_THAT(flat.err, Contains("depth_of_field needs depth"));

    write("short.cube", "LUT_3D_SIZE 2\n0 0 0\n");
    const Outcome checked = run_lacquer({"check", write("look.json", R"({"lacquer": 1, "volumes": [{"overrides": {
        "color_lookup": {"texture": "short.cube", "contribution": 1}}}]})")});
    CHECK(checked.status == 1);
    CHECK_THAT(checked.err, Contains("1 rows") && Contains("calls for 8"));
}

TEST_CASE_METHOD(EffectWorkspace,
                 "bloom on an EXR with NaN, infinity, a million and the largest float is finite, with no black block") {
    std::vector<float> levels(64 * 64, 0.18F);
    levels[520] = NAN;
    levels[560] = INFINITY;
    levels[3210] = 3e38F;
    levels[3250] = 1e6F;
    input = *this / "in.exr";
    output = *this / "out.exr";
    {
        Imf::Header header(64, 64);
        header.channels().insert("Y", Imf::Channel(Imf::FLOAT));
        Imf::FrameBuffer buffer;
        buffer.insert("Y", Imf::Slice::Make(Imf::FLOAT, levels.data(), header.dataWindow()));
        Imf::OutputFile file(input.c_str(), header);
        file.setFrameBuffer(buffer);
        file.writePixels(64);
    }
    const Outcome outcome = lacquer({"render", input, "--set", "bloom.intensity=1", "-o", output});
    CHECK_THAT(outcome.err, Contains("2 pixels held NaN or infinity"));
    Diagnostics diagnostics;
    const Image bloomed = read_image(output, diagnostics);
    CHECK(diagnostics.all().empty());
    for (int i = 0; i < 64 * 64; ++i)
        REQUIRE(bloomed.at(i % 64, i / 64)[0] > 0.18);
}

TEST_CASE_METHOD(EffectWorkspace, "five neutral effects leave a ramp's bytes unchanged") {
    const Image ramp = painted({256, 2}, [](int x, int) {
        const auto level = static_cast<float>(srgb_to_linear(x / 255.0));
        return Rgba{level, level, level, 1};
    });
    input = write_picture("ramp.png", ramp);
    REQUIRE(run_lacquer({"render", input, "-o", output, "--set", "bloom.scatter=1", "--set", "white_balance.tint=0",
                         "--set", "tonemapping.mode=none", "--set", "vignette.rounded=true", "--set",
                         "color_curves.range=ldr"})
                .status == 0);
    CHECK((read_text(output) == read_text(input)));
}

TEST_CASE_METHOD(EffectWorkspace, "the effect reference matches the manifests") {
    INFO("Write it again: lacquer effects --markdown > docs/effect-reference.md");
    CHECK((run_lacquer({"effects", "--markdown"}).out == read_text(fs::path(LACQUER_DOCS) / "effect-reference.md")));
}

TEST_CASE_METHOD(EffectWorkspace, "a 16-bit ramp keeps every one of its 4,096 levels") {
    std::vector<std::uint16_t> ramp;
    for (int level = 0; level < 4096; ++level) {
        ramp.insert(ramp.end(), 3, static_cast<std::uint16_t>(level * 65535 / 4095));
        ramp.push_back(65535);
    }
    input = write("ramp.png", encode_image(from_srgb16(ramp.data(), {64, 64}), {.samples = SampleType::srgb16}));
    lacquer({"render", input, "-o", output});
    CHECK(to_srgb16(read_picture(output)) == ramp);
}

} // namespace lacquer::test
