#include "app/preview/previewer.h"
#include "core/base/srgb.h"
#include "core/render/transfer.h"
#include "tests/gl/gpu.h"
#include "tests/support/workbench.h"

namespace lacquer::test {
namespace {

struct Isf : Gpu {
    /// Loads an ISF filter. `header` continues the JSON from inside the INPUTS array, after the input image.
    Preset load(const std::string& header, const std::string& code, const std::string& values = "") {
        folder.write("My Filter.fs",
                     R"(/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"})" + header + "}*/\n" + code);
        Diagnostics diagnostics;
        effects.add_folder(folder.path(), diagnostics);
        REQUIRE(all_messages(diagnostics).empty());
        return look(R"("isf:my_filter": {"intensity": 1)" + values + "}", effects);
    }

    static double code(const Image& image, int channel, int x = 0, int y = 0) {
        return linear_to_srgb(image.at(x, y)[channel]);
    }

    Workbench folder;
    const Image picture = test_picture({32, 16});
};

constexpr const char* counter_header = R"(], "PASSES": [{"TARGET": "sum", "PERSISTENT": true, "FLOAT": true}, {}])";
constexpr const char* counter = R"(void main() {
    vec4 kept = IMG_THIS_NORM_PIXEL(sum);
    gl_FragColor = PASSINDEX == 0 ? kept + 0.001 : vec4(100.0 * kept.r, float(FRAMEINDEX) / 10.0, TIME, 1.0); })";

} // namespace

TEST_CASE_METHOD(Isf, "an ISF filter sees display-encoded colour, upright, through each of its accessors") {
    const Preset preset = load("]", R"(void main() { gl_FragColor = vec4(1.0 - IMG_THIS_PIXEL(inputImage).r,
        IMG_PIXEL(inputImage, gl_FragCoord.xy + vec2(0.0, 1.0)).g, IMG_NORM_PIXEL(inputImage, vec2(1.0 - vv_FragNormCoord.x, isf_FragNormCoord.y)).b, 1.0); })");
    for (const Variant& variant : variants()) {
        const Image result = render(picture, preset, variant);
        CHECK(code(result, 0, 3, 4) == Approx(1 - code(picture, 0, 3, 4)).margin(1e-3));
        CHECK(code(result, 1, 3, 4) == Approx(code(picture, 1, 3, 5)).margin(1e-3));
        CHECK(code(result, 2, 3, 4) == Approx(code(picture, 2, 28, 4)).margin(1e-3));
    }
}

TEST_CASE_METHOD(Isf, "ISF inputs of every type become parameters, and a reserved name is renamed") {
    const Preset preset = load(
        R"(, {"NAME": "intensity", "TYPE": "float", "DEFAULT": 3}, {"NAME": "flipIt", "TYPE": "bool", "DEFAULT": 1},
        {"NAME": "mode", "TYPE": "long", "VALUES": [2, 7], "LABELS": ["Low", "Very High"], "DEFAULT": 2},
        {"NAME": "at", "TYPE": "point2D"}, {"NAME": "ink", "TYPE": "color", "DEFAULT": [0, 0, 0.5, 0.5]}])",
        "void main() { gl_FragColor = vec4(flipIt ? intensity / 100.0 : 0.0, float(mode) / 10.0 + at.y, ink.b * ink.a, "
        "1.0); }",
        R"(, "isf_intensity": 40, "mode": "very_high", "at": [0, 0.1])");
    const Image result = render(picture, preset);
    CHECK(code(result, 0) == Approx(0.4).margin(1e-3));
    CHECK(code(result, 1) == Approx(0.8).margin(1e-3));
    CHECK(code(result, 2) == Approx(0.25).margin(1e-3));
}

TEST_CASE_METHOD(Isf, "ISF passes have sizes of their own, a vertex shader and imported images") {
    folder.write("stamp.png", encode_image(filled({2, 2}, {0, 0, 1, 1}), {}));
    folder.write("My Filter.vs", "varying float given; void main() { isf_vertShaderInit(); given = 0.25; }");
    const Preset preset =
        load(R"(, {"NAME": "by", "TYPE": "float", "DEFAULT": 5}], "IMPORTED": {"stamp": {"PATH": "stamp.png"}},
        "PASSES": [{"TARGET": "small", "WIDTH": "floor($WIDTH / $by) + 0", "HEIGHT": 1}, {}])",
             R"(varying float given;
        void main() { gl_FragColor = vec4(IMG_SIZE(small).x / 10.0, given, IMG_THIS_PIXEL(stamp).b, 1.0); })");
    const Image result = render(picture, preset);
    CHECK(code(result, 0) == Approx(0.6).margin(1e-3));
    CHECK(code(result, 1) == Approx(0.25).margin(1e-3));
    CHECK(code(result, 2) == Approx(1).margin(1e-3));
}

TEST_CASE_METHOD(Isf, "an ISF filter's output is clipped before it is mixed in") {
    Preset preset = load("]", "void main() { gl_FragColor = vec4(20.0); }");
    preset.volumes[0].weight = 0.25;
    CHECK(render(filled({1, 1}, {0, 0, 0, 1}), preset).at(0, 0)[0] == Approx(0.25).margin(1e-3));
}

TEST_CASE_METHOD(Isf, "a large ISF pass is drawn in bands with full-frame coordinates") {
    constexpr Size size{1024, 1024};
    const Picture large = make_picture(filled(size, {0, 0, 0, 1}), pool);
    const FramePlan frame = renderer.plan(
        large.info, load("]", "void main() { gl_FragColor = vec4(isf_FragNormCoord, 0.0, 1.0); }"), effects, {});
    const std::stop_source source;
    std::size_t bands = 0;
    const RunOptions options{.stop = source.get_token(), .progress = [&](double) { ++bands; }};
    const Image result = download(renderer.render(large, frame, pool, options).target());
    CHECK(bands > frame.passes.size());
    double worst = 0;
    for (int y = 0; y < size.height; ++y)
        worst = std::max(worst, std::abs(code(result, 1, 7, y) - (y + 0.5) / size.height));
    CHECK(worst < 1e-3);
}

TEST_CASE_METHOD(Isf, "an error in an ISF file names its line") {
    const Preset preset = load("]", "void main() {\n    gl_FragColor = nothing;\n}");
    CHECK_THROWS_WITH(render(picture, preset), Contains("My Filter.fs:3"));
    clear_debug_messages();
}

TEST_CASE_METHOD(Isf, "render replays history from frame 0 so a frame range matches single frames", "[linux]") {
    load(counter_header, counter);
    const std::string input = folder.write_picture("in.png", picture);
    const auto run = [&](Names words) {
        words.insert(words.begin(), {"render", input, "--effects", folder.path().string(), "--set",
                                     "isf:my_filter.intensity=1", "--fps", "10"});
        Workbench::lacquer(words);
    };
    run({"--frames", "2-4", "-o", folder / "f_%d.png"});
    run({"--time", "0.4", "-o", folder / "one.png"});
    CHECK((read_text(folder / "f_4.png") == read_text(folder / "one.png")));
    const Image frame = read_picture(folder / "f_3.png");
    CHECK(code(frame, 0) == Approx(0.4).margin(3e-3));
    CHECK(code(frame, 1) == Approx(0.3).margin(3e-3));
    CHECK(code(frame, 2) == Approx(0.3).margin(3e-3));
}

TEST_CASE_METHOD(Isf, "the preview's history accumulates during playback and is reset by a seek") {
    preview::View view{std::make_shared<preview::Input>("in", picture),
                       std::make_shared<Preset>(load(counter_header, counter))};
    preview::Previewer previewer(effects);
    const auto count = [&](int playback_id, double time) {
        view.playback_id = playback_id;
        view.time = time;
        return std::lround(10 * linear_to_srgb(previewer.render(view, 0).picture->probe(0, 0)[0]));
    };
    CHECK(count(0, 0) == 1);
    CHECK(count(0, 0.1) == 2);
    CHECK(count(0, 0.1) == 2);
    CHECK(count(0, 0.15) == 3);
    CHECK(count(1, 0.1) == 1);
}

} // namespace lacquer::test
