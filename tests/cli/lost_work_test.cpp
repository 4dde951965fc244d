#include "core/base/json_writer.h"
#include "tests/support/gltf_file.h"
#include "tests/support/workbench.h"

namespace lacquer::test {
namespace {

struct Project : Workbench {
    void check_refused(const Names& arguments, const std::string& file) const {
        INFO(join(arguments, " "));
        const std::string before = read_text(*this / file);
        const Outcome outcome = run_lacquer(arguments);
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, Contains("never overwritten"));
        CHECK((read_text(*this / file) == before));
    }

    const std::string picture = write_picture("in.png", test_picture({16, 16}));
};

} // namespace

TEST_CASE_METHOD(Project, "no output replaces a file that a scene or an effect was read from") {
    write("a.mtl", "newmtl m\nmap_Kd textures/in.png\n");
    write_picture("textures/in.png", test_picture({4, 4}));
    const std::string obj = write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl m\nf 1 2 3\n");
    check_refused({"render", obj, "-o", *this / "a.png", "--report", *this / "a.mtl"}, "a.mtl");
    check_refused({"render", picture, obj, "-o", *this / "out/", "--report", *this / "a.mtl"}, "a.mtl");
    check_refused({"render", picture, obj, "-o", *this / "textures/"}, "textures/in.png");

    GltfFile gltf;
    gltf.add_quad({}, {1, 1}, "");
    write("b.bin", gltf.bytes);
    check_refused({"render", write("b.gltf", gltf.json("b.bin")), "-o", *this / "b.png", "--report", *this / "b.bin"},
                  "b.bin");

    lacquer({"new-effect", *this / "fx/glow"});
    const std::string manifest = *this / "fx/glow/effect.json";
    const std::string look = write("look.json", R"({"lacquer": 1, "effect_paths": ["fx"]})");
    check_refused({"export", look, "-o", manifest}, "fx/glow/effect.json");
    check_refused({"render", picture, "-p", look, "-o", *this / "c.png", "--report", *this / "fx/glow/main.glsl"},
                  "fx/glow/main.glsl");
    lacquer({"export", "noir", "-o", *this / "noir.asset"});
    check_refused({"import", *this / "noir.asset", "--effects", *this / "fx", "-o", manifest}, "fx/glow/effect.json");
}

TEST_CASE_METHOD(Project, "a doubled percent sign is one, and a plain %d reads padded numbers") {
    lacquer({"render", picture, "-o", *this / "100%%dark.png"});
    CHECK(fs::exists(*this / "100%dark.png"));
    lacquer({"render", picture, "--frames", "1-12", "-o", *this / "seq/5%%d_%02d.png"});
    CHECK(fs::exists(*this / "seq/5%d_07.png"));
    CHECK(lacquer({"render", *this / "seq/5%%d_%d.png", "-o", *this / "all/"}).err.empty());
    CHECK(contents("all").size() == 12);
    write_picture("seq/5%d_0013.png", test_picture({16, 16}));
    CHECK_THAT(lacquer({"render", *this / "seq/5%%d_%02d.png", "-o", *this / "all/"}).err, Contains("left out"));
}

TEST_CASE_METHOD(Project, "a preset that is too large to indent is saved compactly, and opens again") {
    // Each row takes 4 bytes here, and 128 when it is indented.
    const std::string rows = "[" + replace_all(std::string(140'000, ' '), " ", "[0],") + "[0]]";
    const std::string nested = std::string(60, '[') + rows + std::string(60, ']');
    lacquer({"export", write("big.json", R"({"lacquer": 1, "notes": )" + nested + "}"), "-o", *this / "saved.json"});
    lacquer({"check", *this / "saved.json"});
    CHECK((read_json(*this / "saved.json").at("notes").compact_text() == nested));
}

TEST_CASE_METHOD(Project, "a file of any name can be set, saved in a preset and found again", "[linux]") {
    const std::string name = GENERATE("caf\xe9.cube", "back\\slash.cube", "[v2] warm.cube");
    write(name, cube_text(2, [](Rgb c) { return Rgb{c[2], c[1], c[0]}; }));
    const std::string red = write_picture("red.png", filled({2, 2}, {1, 0, 0, 1}));
    program({"env", "-C", path().string(), lacquer_program(), "render", red, "--set", "color_lookup.contribution=1",
             "--set", "color_lookup.texture=" + name, "-o", "set.png"});
    CHECK(read_picture(*this / "set.png").at(0, 0) == Rgba{0, 0, 1, 1});

    const std::string look =
        write_look(R"("color_lookup": {"contribution": 1, "texture": )" + Json::file_name(name).text() + "}");
    lacquer({"export", look, "-o", *this / "saved.json"});
    lacquer({"render", red, "-p", *this / "saved.json", "-o", *this / "saved.png"});
    CHECK(read_picture(*this / "saved.png").at(0, 0) == Rgba{0, 0, 1, 1});
}

TEST_CASE_METHOD(Project, "too many instances or frames, and an unwritable folder, each get one error", "[ffmpeg]") {
    Names many{"render", picture, "-o", *this / "a.png"};
    for (int i = 0; i <= 256; ++i)
        many.insert(many.end(), {"--set", fmt::format("vignette#{}.intensity=0.1", i)});
    CHECK_THAT(run_lacquer(many).err, Contains("257 effect instances; the limit is 256"));
    CHECK_THAT(run_lacquer({"render", "sample:scene", "--turntable", "1e9", "-o", *this / "a.mp4"}).err,
               Contains("the limit for one run"));
    const std::string second = write_picture("second.png", test_picture({8, 8}));
    const Outcome outcome = run_lacquer({"render", picture, second, "-o", picture + "/out/"});
    CHECK(outcome.status == 1);
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

TEST_CASE_METHOD(Project, "check compiles custom shaders, and an effect left at its defaults gets no warning") {
    lacquer({"new-effect", *this / "fx/glow"});
    const std::string look = write_look(R"("custom:glow": {}, "bloom": {"intensity": 0, "scatter": 0.7})");
    CHECK(lacquer({"check", look, "--effects", *this / "fx"}).err.empty());
    write("fx/glow/main.glsl", "\nvec3 apply(vec3 color, ivec2 pixel, Params p) { return missing; }");
    const Outcome outcome = run_lacquer({"check", look, "--effects", *this / "fx"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, Contains("main.glsl:2") && Contains("missing"));
}

TEST_CASE_METHOD(Project, "an ISF file may have trailing commas and the GLSL that other hosts accept") {
    write("fx/Swap.fs", R"(/*{ "DESCRIPTION": null, "CREDIT": "a, ]",
        "INPUTS": [ { "NAME": "inputImage", "TYPE": "image", }, ], "PASSES": [ { "TARGET": "buffer" }, {} ], }*/
        #extension GL_OES_standard_derivatives : enable
        varying vec2 isf_FragNormCoord;
        void main() {
            gl_FragColor = PASSINDEX == 0 ? IMG_NORM_PIXEL(inputImage, mod(isf_FragNormCoord, 1.0), -10.0).bgra
                                          : IMG_THIS_PIXEL(buffer);
        })");
    lacquer({"render", write_picture("red.png", filled({2, 2}, {1, 0, 0, 1})), "--effects", *this / "fx", "--set",
             "isf:swap.intensity=1", "-o", *this / "out.png"});
    CHECK(read_picture(*this / "out.png").at(0, 0) == Rgba{0, 0, 1, 1});
}

} // namespace lacquer::test
