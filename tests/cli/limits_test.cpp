#include "tests/support/gltf_file.h"
#include "tests/support/workbench.h"

namespace lacquer::test {
namespace {

using namespace std::string_literals;

struct Limits : Workbench {
    /// Runs a command that must fail without using much memory, and returns its standard error.
    [[nodiscard]] std::string run_failing(const Names& arguments) const {
        Names command{"time", "-q", "-f", "%M", "-o", *this / "peak", lacquer_program()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        const platform::ProgramResult result = platform::run_program(command).value();
        INFO(result.errors);
        CHECK((result.status == 1 || result.status == 2));
        // The peak is in KiB. The driver and the sanitizers account for most of it.
        CHECK(std::stoi(read_text(*this / "peak")) < 512 * 1024);
        return result.errors;
    }

    [[nodiscard]] std::string render_failing(const std::string& input) const {
        return run_failing({"render", input, "-o", output});
    }

    [[nodiscard]] std::string write_volumes(const Names& volumes) const {
        return write("a.json", R"({"lacquer": 1, "volumes": [)" + join(volumes) + "]}");
    }

    std::string output = *this / "out.png";
};

} // namespace

TEST_CASE_METHOD(Limits, "a picture of any format may be 16384 pixels a side, and no more") {
    const std::string extension = GENERATE("png", "jpg", "tif", "bmp", "tga", "exr");
    const auto of_width = [&](int width) {
        std::string file = *this / fmt::format("{}.{}", width, extension);
        ffmpeg({"-f", "lavfi", "-i", fmt::format("color=gray:s={}x2,format=rgb24", width), "-frames:v", "1", file});
        return file;
    };
    INFO(extension);
    CHECK(read_picture(of_width(16384)).size() == Size{16384, 2});
    CHECK_THAT(render_failing(of_width(16386)), Contains("16386x2") && Contains("16384"));
}

TEST_CASE_METHOD(Limits, "a huge size is refused before memory is allocated") {
    CHECK_THAT(
        render_failing(write(
            "a.png",
            "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x01\x86\xa0\0\x01\x86\xa0\x08\x06\0\0\0\xa8\x52\x0b\xc8\0\0\0\0IDAT"s)),
        Contains("100000x100000") && Contains("16384"));
    CHECK_THAT(run_failing({"render", "sample:picture", "--size", "16385x16385", "-o", output}), Contains("16384"));
    CHECK_THAT(run_failing({"render", "sample:picture", "--size", "16384x16384", "--memory", "10", "-o", output}),
               Contains("2048.0 MiB") && Contains("10.0 MiB"));
}

TEST_CASE_METHOD(Limits, "a large truncated picture is refused before memory is allocated") {
    CHECK_THAT(
        render_failing(write(
            "a.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0\x10\x06\0\0\0\xf9\x58\xcc\xc7\0\0\0\0IDAT"s)),
        Contains("not a whole PNG"));
    CHECK_THAT(
        render_failing(write("a.psd", "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\x40\0\0\0\x40\0\0\x10\0\3"s + std::string(99, 0))),
        Contains("ends before"));
}

TEST_CASE_METHOD(Limits, "a preset may reach each of its limits but not exceed it") {
    const std::string empty = R"({"lacquer": 1, "volumes": []})";
    lacquer({"check", write("a.json", empty + std::string((16 << 20) - empty.size(), ' '))});
    fs::resize_file(*this / "a.json", 1 << 30);
    CHECK_THAT(run_failing({"check", *this / "a.json"}), Contains("the limit is 16 MiB"));

    const auto nested = [&](int levels) {
        return write("a.json", std::string(levels, '[') + std::string(levels, ']'));
    };
    CHECK_THAT(run_failing({"check", nested(64)}), !Contains("levels"));
    for (const int levels : {65, 100'000})
        CHECK_THAT(run_failing({"check", nested(levels)}), Contains("more than 64 levels"));

    lacquer({"check", write_volumes(Names(4096, "{}"))});
    CHECK_THAT(run_failing({"check", write_volumes(Names(4097, "{}"))}), Contains("4097 items; the limit is 4096"));

    Names volumes;
    for (int i = 0; i <= 256; ++i)
        volumes.push_back(fmt::format(R"({{"overrides": {{"snn#{}": {{}}}}}})", i));
    CHECK_THAT(run_failing({"check", write_volumes(volumes)}), Contains("257 effect instances; the limit is 256"));
    volumes.pop_back();
    lacquer({"check", write_volumes(volumes)});
}

TEST_CASE_METHOD(Limits, "a LUT may be of size 129, and no more") {
    const auto look_with = [&](const std::string& name, const std::string& text) {
        write(name, text);
        return write_look(R"("color_lookup": {"contribution": 1, "texture": ")" + name + "\"}");
    };
    std::string largest = "LUT_3D_SIZE 129\n";
    for (int row = 0; row < 129 * 129 * 129; ++row)
        largest += "0 0 0\n";
    lacquer({"check", look_with("a.cube", largest)});
    CHECK_THAT(run_failing({"check", look_with("a.cube", "LUT_3D_SIZE 130\n")}), Contains("129"));
    CHECK_THAT(run_failing({"check", look_with("a.spi3d", "SPILUT 1.0\n3 3\n1000 1000 1000\n")}), Contains("129"));
    CHECK_THAT(run_failing({"export", "noir", "--size", "130", "-o", *this / "b.cube"}), Contains("129"));
}

TEST_CASE_METHOD(Limits, "a scene with too many stored or instanced triangles is refused") {
    GltfFile stored;
    stored.add("accessors", R"("componentType": 5126, "count": 2000000000, "type": "VEC3")");
    stored.add_object(R"("attributes": {"POSITION": 0})", "");
    CHECK_THAT(render_failing(write("a.glb", stored.glb())), Contains("the limit is 60000000"));

    GltfFile instanced;
    instanced.add_object(
        fmt::format(R"("attributes": {{"POSITION": {}}})", instanced.add_floats(std::vector<float>(9 * 10'000), 3)),
        "");
    for (int copy = 0; copy < 2000; ++copy)
        instanced.add("nodes", R"("mesh": 0)");
    CHECK_THAT(render_failing(write("b.glb", instanced.glb())), Contains("20010000 triangles; the limit is 20000000"));
}

} // namespace lacquer::test
