#include "core/base/srgb.h"
#include "core/image/image_file.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

namespace lacquer::test {
namespace {

struct Home : TempFolder {
    [[nodiscard]] Outcome run(const Names& words) const {
        return run_lacquer(words, {"XDG_DATA_HOME=" + *this / "data"});
    }

    [[nodiscard]] Image result() const {
        Diagnostics diagnostics;
        return read_image(output, diagnostics);
    }

    Image picture = test_picture({48, 32});
    std::string input = write("in.png", encode_image(picture, {}));
    std::string output = *this / "out.png";
};

} // namespace

TEST_CASE_METHOD(Home, "a new effect works at once, from the user's folder or a path that the preset names") {
    REQUIRE_THAT(run({"new-effect", "Warm Edge"}).out, Contains("custom:warm_edge"));
    REQUIRE(run({"render", input, "--set", "custom:warm_edge.intensity=1", "-o", output}).status == 0);
    const Image first = result();
    CHECK(compare(first, picture).largest > 30);
    CHECK_THAT(run({"new-effect", "Warm Edge"}).err, Contains("is taken"));
    CHECK_THAT(run({"new-effect", "3d"}).err, Contains("starts with a letter"));
    write("data/lacquer/effects/Warm Edge/main.glsl", "vec3 apply(vec3 color, ivec2 pixel, Params p) { return color;");
    CHECK_THAT(run({"render", input, "--set", "custom:warm_edge.intensity=1", "-o", output}).err,
               Contains("Warm Edge/main.glsl"));

    REQUIRE(run({"new-effect", *this / "game/fx/rim"}).status == 0);
    write("game/look.json", R"({"lacquer": 1, "effect_paths": ["fx"], "volumes": [{"overrides": {
        "custom:rim": {"intensity": 1, "mask": {"luminance": [0, 1]}}}}]})");
    fs::rename(*this / "game", *this / "moved");
    const std::string preset = *this / "moved/look.json";
    REQUIRE(run({"render", input, "-p", preset, "-o", output}).err.empty());
    CHECK(compare(result(), first).largest == 0);
    CHECK_THAT(run({"resolve", preset}).out, Contains("clear_radius") && Contains("luminance_softness"));
    REQUIRE(run({"export", preset, "-o", *this / "copy.json"}).status == 0);
    CHECK_THAT(read_text(*this / "copy.json"), Contains("moved/fx") && Contains("luminance"));
}

TEST_CASE_METHOD(Home, "a broken effect in the user's folder stops only the looks that use it") {
    write("data/lacquer/effects/bad/effect.json", "{");
    const Outcome other = run({"render", input, "-o", output});
    CHECK(other.status == 0);
    CHECK_THAT(other.err, Contains("warning") && Contains("bad/effect.json"));
    CHECK(run({"render", input, "--set", "custom:bad.intensity=1", "-o", output}).status == 1);
}

TEST_CASE_METHOD(Home, "render says that an effect needs depth, and check reads LUTs") {
    const Outcome flat = run({"render", input, "--set", "depth_of_field.mode=bokeh", "-o", output});
    CHECK(flat.status == 0);
    CHECK_THAT(flat.err, Contains("depth_of_field needs depth"));

    write("short.cube", "LUT_3D_SIZE 2\n0 0 0\n");
    const Outcome checked = run({"check", write("look.json", R"({"lacquer": 1, "volumes": [{"overrides": {
        "color_lookup": {"texture": "short.cube", "contribution": 1}}}]})")});
    CHECK(checked.status == 1);
    CHECK_THAT(checked.err, Contains("1 rows") && Contains("calls for 8"));
}

TEST_CASE_METHOD(Home, "bloom on an EXR with NaN, a million and the largest float is finite, with no black block") {
    Image grey = filled({64, 64}, {0.18F, 0.18F, 0.18F, 1}, Precision::full);
    grey.set(8, 8, {NAN, NAN, NAN, 1});
    grey.set(50, 8, {3e38, 3e38, 3e38, 1});
    grey.set(30, 50, {1e6, 1e6, 1e6, 1});
    output = *this / "out.exr";
    const Outcome outcome = run({"render", write("in.exr", encode_image(grey, {ImageFormat::exr, SampleType::full})),
                                 "--set", "bloom.intensity=1", "-o", output});
    CHECK_THAT(outcome.err, Contains("1 pixel held NaN or infinity"));
    Diagnostics diagnostics;
    const Image bloomed = read_image(output, diagnostics);
    CHECK(diagnostics.all().empty());
    for (int i = 0; i < 64 * 64; ++i)
        REQUIRE(bloomed.at(i % 64, i / 64)[0] > 0.18);
}

TEST_CASE_METHOD(Home, "a ramp comes through five neutral effects as the same bytes") {
    const Image ramp = painted({256, 2}, [](int x, int) {
        const auto level = static_cast<float>(srgb_to_linear(x / 255.0));
        return Rgba{level, level, level, 1};
    });
    input = write("ramp.png", encode_image(ramp, {}));
    REQUIRE(run({"render", input, "-o", output, "--set", "bloom.scatter=1", "--set", "white_balance.tint=0", "--set",
                 "tonemapping.mode=none", "--set", "vignette.rounded=true", "--set", "color_curves.range=ldr"})
                .status == 0);
    CHECK((read_text(output) == read_text(input)));
}

TEST_CASE_METHOD(Home, "the effect reference is what the manifests give") {
    INFO("Write it again: lacquer effects --markdown > docs/effect-reference.md");
    CHECK((run({"effects", "--markdown"}).out == read_text(fs::path(LACQUER_DOCS) / "effect-reference.md")));
}

} // namespace lacquer::test
