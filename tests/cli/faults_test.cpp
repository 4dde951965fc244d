#include "tests/support/gltf_file.h"
#include "tests/support/workbench.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

namespace lacquer::test {
namespace {

struct Faults : Workbench {
    /// Runs Lacquer from a shell, with the shell text `setup` in front of the command.
    static platform::ProgramResult run_after(const std::string& setup, const Names& arguments) {
        Names command{"sh", "-c", setup + R"( "$@"; exit $?)", "sh", lacquer_program()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        return platform::run_program(command).value();
    }

    [[nodiscard]] Outcome with_faulty_driver(const Names& arguments) const {
        return run_lacquer(arguments, {"LD_PRELOAD=" LACQUER_FAULTY_DRIVER, "LACQUER_FAULTS=" + path().string()});
    }

    std::string input = write_picture("in/a.png", test_picture({96, 64}));
};

} // namespace

TEST_CASE_METHOD(Faults, "a full disk or a kill during a save leaves the old file intact", "[linux]") {
    const std::string name = GENERATE("old.json", "old.asset");
    const std::string old = write("out/" + name, "old");
    // Past the file size limit the kernel kills the writer with SIGXFSZ, or fails the write if that signal is ignored.
    const platform::ProgramResult full = run_after("trap '' XFSZ; ulimit -f 1;", {"export", "blockbuster", "-o", old});
    CHECK(full.status == 1);
    CHECK_THAT(full.errors, Contains(name + ": cannot be written"));
    CHECK(contents("out") == std::map<std::string, std::string>{{name, "old"}});
    CHECK(run_after("ulimit -c 0; ulimit -f 1;", {"export", "blockbuster", "-o", old}).status == 128 + SIGXFSZ);
    CHECK(read_text(old) == "old");

    fs::create_symlink("/dev/full", *this / "full.png");
    CHECK_THAT(run_lacquer({"render", input, "-o", *this / "full.png"}).err, Contains("No space left"));
}

TEST_CASE_METHOD(Faults, "a video export ended by SIGTERM leaves no temporary file", "[linux]") {
    const std::string old = write("out/old.mp4", "old");
    const std::string script =
        R"("$@" & until ls -A "$0" | grep -q lacquer; do sleep 0.05; done; kill $!; wait $!; echo $?)";
    CHECK(program({"sh", "-c", script, *this / "out", lacquer_program(), "render", input, "--frames", "0-999999", "-o",
                   old}) == fmt::format("{}\n", 128 + SIGTERM));
    CHECK(contents("out") == std::map<std::string, std::string>{{"old.mp4", "old"}});
}

TEST_CASE_METHOD(Faults, "a file deleted during a batch is reported and the rest are rendered", "[linux]") {
    for (int frame = 0; frame < 200; ++frame)
        write(fmt::format("in/first{:03}.png", frame), read_text(input));
    for (const char* name : {"in/last0.png", "in/last1.png", "in/last2.png"})
        write(name, read_text(input));
    // Two outputs are named pipes. The first signals that the batch has started, and the second blocks it until the
    // input is deleted.
    const std::string script = R"(cd "$0"; mkdir out; mkfifo out/first000.png out/first001.png
        "$1" render in/first%03d.png in/last%d.png -o out/ 2>&1 &
        cat out/first000.png >/dev/null; rm in/last1.png; cat out/first001.png >/dev/null; wait $!; echo status $?)";
    CHECK_THAT(program({"sh", "-c", script, path().string(), lacquer_program()}),
               Contains("last1.png: ") && Contains("No such file") && Contains("status 1"));
    CHECK(list_folder_or_empty(*this / "out").size() == 202);
    CHECK(fs::exists(*this / "out/last2.png"));
}

TEST_CASE_METHOD(Faults, "a read-only folder or file is reported and left unchanged", "[linux]") {
    const std::string old = write("locked/old.png", "old");
    fs::permissions(*this / "locked", fs::perms::owner_read | fs::perms::owner_exec);
    const std::string drop_privileges =
        geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" : "";
    const platform::ProgramResult result = run_after(drop_privileges, {"render", input, "-o", old});
    const platform::ProgramResult many =
        run_after(drop_privileges, {"render", input, "--frames", "0-999", "-o", *this / "locked/"});
    fs::permissions(*this / "locked", fs::perms::owner_all);
    CHECK_THAT(many.errors, Contains("the rest is not rendered") && !Contains("0999"));
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Contains("old.png: cannot be written: Permission denied"));
    fs::permissions(old, fs::perms::owner_read);
    CHECK_THAT(run_lacquer({"render", input, "-o", old}).err, Contains("read-only"));
    CHECK(read_text(old) == "old");
}

TEST_CASE_METHOD(Faults, "a failed GPU allocation or a lost context is reported and writes no broken picture",
                 "[linux]") {
    for (const char* name : {"in/b.png", "in/c.png"})
        write(name, read_text(input));
    const Names render{"render", *this / "in", "-o", *this / "out/", "--skip-existing"};
    write("no_memory", "0");
    const Outcome out_of_memory = with_faulty_driver(render);
    CHECK(out_of_memory.status == 1);
    CHECK_THAT(out_of_memory.err, Contains("could not make"));
    fs::remove(*this / "no_memory");

    write("reset", "2");
    const Outcome lost = with_faulty_driver(render);
    CHECK(lost.status == 1);
    CHECK_THAT(lost.err, Contains("context was lost") && Contains("--skip-existing"));
    CHECK(contents("out") == std::map<std::string, std::string>{{"a.png", read_text(input)}});
    lacquer(render);
    CHECK((contents("out") == contents("in")));
}

TEST_CASE_METHOD(Faults, "no picture is written if any texture allocation for a graded scene fails", "[linux]") {
    GltfFile scene;
    scene.add_quad({0, 0, -4}, {1, 1},
                   fmt::format(R"("emissiveTexture": {{"index": {}}})", scene.add_texture(test_picture({4, 4}))));
    write("a.cube", cube_text(2));
    const Names render{"render", write("a.glb", scene.glb()),
                       "--size", "16x16",
                       "-o",     *this / "out.png",
                       "-p",     write_look(R"("color_lookup": {"contribution": 1, "texture": "a.cube"})")};
    std::string errors;
    for (int allowed = 0; !fs::exists(*this / "out.png"); ++allowed) {
        write("no_memory", std::to_string(allowed));
        const Outcome outcome = with_faulty_driver(render);
        INFO(outcome.err);
        REQUIRE(outcome.status == (fs::exists(*this / "out.png") ? 0 : 1));
        REQUIRE((outcome.status == 0 || outcome.err.find("the graphics driver") != std::string::npos));
        errors += outcome.err;
    }
    CHECK_THAT(errors, Contains("for a LUT") && Contains("4x4 picture") && Contains("16x16"));
}

TEST_CASE_METHOD(Faults, "no scene, preset or video makes Lacquer use the network", "[ffmpeg]") {
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(bind(server, reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE((listen(server, 8) == 0 && getsockname(server, reinterpret_cast<sockaddr*>(&address), &size) == 0));
    const std::string url = fmt::format("http://127.0.0.1:{}/a", ntohs(address.sin_port));
    const auto render_error_of = [&](const std::string& file, const std::string& look) {
        const Outcome outcome = run_lacquer({"render", file, "-p", write_look(look), "-o", *this / "out.png"});
        CHECK(outcome.status == 1);
        return outcome.err;
    };
    const std::string start =
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],)";
    write("a.bin", std::string(36, '\0'));
    CHECK_THAT(
        render_error_of(write("a.gltf", start + R"("nodes": [{"mesh": 0}], "buffers": [{"byteLength": 36, "uri": ")" +
                                            url + R"("}]})"),
                        ""),
        Contains("cannot be read"));
    CHECK_THAT(render_error_of(input, R"("color_lookup": {"contribution": 1, "texture": ")" + url + R"(.clf"})"),
               Contains("cannot be read"));
    CHECK_THAT(
        render_error_of(
            write("a.mp4", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + url + ".ts\n#EXT-X-ENDLIST\n"), ""),
        Contains("not a video"));
    GltfFile textured;
    textured.add("images", R"("uri": ")" + url + R"(.png")");
    textured.add("textures", R"("source": 0)");
    textured.add_quad({0, 0, 0}, {1, 1}, R"("emissiveTexture": {"index": 0})");
    write("a.mtl", "newmtl a\nmap_Kd " + url + ".png\n");
    const std::string triangle = "\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    for (const std::string& scene : {write("b.glb", textured.glb()), write("a.obj", "mtllib a.mtl" + triangle),
                                     write("b.obj", fmt::format("mtllib {}.mtl{}", url, triangle))})
        CHECK_THAT(lacquer({"render", scene, "--size", "8x8", "-o", *this / "out.png"}).err, Contains("warning"));
    pollfd pending{.fd = server, .events = POLLIN};
    CHECK(poll(&pending, 1, 0) == 0);
    close(server);
}

TEST_CASE_METHOD(Faults, "a locale with decimal commas changes no output file") {
    program({"localedef", "-i", "de_DE", "-f", "UTF-8", *this / "de_DE.UTF-8"});
    const Names german{"LOCPATH=" + path().string(), "LC_ALL=de_DE.UTF-8"};
    REQUIRE(program({"env", german[0], german[1], "locale", "decimal_point"}) == ",\n");
    for (const auto& [folder, environment] : {std::pair<std::string, Names>("plain/", {}), {"german/", german}}) {
        create_folder(*this / folder);
        for (const std::string name : {"a.json", "a.asset", "a.cube"})
            CHECK(run_lacquer({"export", "faded_film", "-o", *this / (folder + name)}, environment).status == 0);
        CHECK(run_lacquer({"render", input, "--set", "color_lookup.contribution=1", "--set",
                           "color_lookup.texture=" + *this / (folder + "a.cube"), "-o", *this / (folder + "lut.png")},
                          environment)
                  .status == 0);
        CHECK(run_lacquer({"import", *this / (folder + "a.asset"), "-o", *this / (folder + "b.json")}, environment)
                  .status == 0);
        CHECK(run_lacquer({"render", input, "-p", *this / (folder + "a.json"), "-o", *this / folder}, environment)
                  .status == 0);
    }
    CHECK((contents("german") == contents("plain")));
}

TEST_CASE_METHOD(Faults, "a look with special characters in its path can be moved along with its files", "[linux]") {
    const std::string name = "テスト é/-%s ## \"a\"";
    write(name + ".cube", cube_text(2, [](Rgb c) { return Rgb{c[2], c[1], c[0]}; }));
    write(
        "テスト é/first.json",
        R"({"lacquer": 1, "name": "%s ## \"a\"", "volumes": [{"overrides": {"color_lookup": {"contribution": 1, "texture": "-%s ## \"a\".cube"}}}]})");
    lacquer({"export", *this / "テスト é/first.json", "-o", *this / (name + ".json")});
    lacquer({"render", input, "-p", *this / (name + ".json"), "-o", *this / (name + ".png")});
    fs::rename(*this / "テスト é", *this / "moved");
    lacquer({"render", input, "-p", *this / "moved/-%s ## \"a\".json", "-o", *this / "again.png"});
    CHECK(read_text(*this / "again.png") == read_text(*this / "moved/-%s ## \"a\".png"));
    CHECK(read_text(*this / "again.png") != read_text(input));
    CHECK(parse_preset(read_text(*this / "moved/-%s ## \"a\".json")).name == "%s ## \"a\"");
    program({"env", "-C", *this / "moved", lacquer_program(), "render", "--output=-b.png", "--", "-%s ## \"a\".png"});
    CHECK(read_text(*this / "moved/-b.png") == read_text(*this / "again.png"));
}

} // namespace lacquer::test
