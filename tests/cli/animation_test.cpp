#include "core/image/lut.h"
#include "tests/support/workbench.h"

namespace lacquer::test {
namespace {

struct Animating : Workbench {
    [[nodiscard]] std::string bytes_of(Names arguments) const {
        arguments.insert(arguments.begin(), {"render", "-o", *this / "out.png"});
        lacquer(arguments);
        return read_text(*this / "out.png");
    }

    static std::string frame_count(const std::string& file) {
        return program({"ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of",
                        "csv=p=0", file});
    }

    std::string picture = write_picture("in.png", test_picture({64, 36}));
    std::string preset = write("keys.json", R"({"lacquer": 1, "volumes": [
        {"name": "Flash", "on": "a@b", "overrides": {"color_adjustments": {"post_exposure": 0}},
         "animate": {"color_adjustments.post_exposure": [[0, -2, 0, 4], [0.5, 0, 4, 0]]}},
        {"sphere": {"center": [3, 2, 6], "radius": 1}, "overrides": {"vignette": {"intensity": 0.5}}}],
        "cameras": [{"name": "Walk", "keys": [{"time": 0, "eye": [0, 2, 6], "look": [0, 2, 0]},
                                              {"time": 0.25, "eye": [3, 2, 6], "look": [0, 1, 0]}]}]})");
};

} // namespace

TEST_CASE_METHOD(Animating, "render, resolve and the exports of one moment take a time and events", "[ffmpeg]") {
    const Names moment{"--time", "1.25", "--event", "a@b@0", "--event", "a@b@1", "--event", "a@b@2"};
    const auto at_moment = [&](Names words) {
        words.insert(words.end(), moment.begin(), moment.end());
        return words;
    };
    const std::string still = write_look(R"("color_adjustments": {"post_exposure": -1})");
    CHECK(bytes_of(at_moment({picture, "-p", preset})) == bytes_of({picture, "-p", still}));
    CHECK_THAT(lacquer(at_moment({"resolve", preset})).out, Contains("\"post_exposure\": -1,"));
    CHECK_THAT(lacquer(at_moment({"export", preset, "-o", *this / "a.cube"})).err, Contains("the look at 1.25 s"));
    lacquer({"export", still, "-o", *this / "b.cube"});
    CHECK(read_lut(*this / "a.cube").cube == read_lut(*this / "b.cube").cube);
    CHECK_THAT(lacquer({"export", preset, "--volume", "Flash", "--time", "0.25", "-o", *this / "a.asset"}).out,
               Contains("only after the event \"a@b\""));
    CHECK_THAT(read_text(*this / "a.asset"), Contains("postExposure:\n    m_OverrideState: 1\n    m_Value: -1\n"));

    CHECK_THAT(lacquer(at_moment({"render", picture, "-p", preset, "-o", *this / "a.gif"})).err, Contains("--frames"));
    CHECK(lacquer({"check", preset}).err.empty());
    CHECK_THAT(lacquer({"resolve", preset, "--event", "hot@0"}).err, Contains("\"hot\""));
    CHECK(run_lacquer({"resolve", preset, "--event", "hit"}).status == 2);
    CHECK(run_lacquer({"export", preset, "--time", "1", "-o", *this / "a.html"}).status == 2);
    CHECK_THAT(lacquer({"export", preset, "--engine", "three", "-o", *this / "three/"}).err,
               Contains("cameras are left out"));
    program({"/usr/bin/python3", "-m", "jsonschema", write("schema.json", lacquer({"schema"}).out), "-i", preset});
}

TEST_CASE_METHOD(Animating, "split frame ranges of stacked moving presets give the same bytes") {
    for (const auto& [folder, frames] : {std::pair("whole/", "0-9"), {"split/", "6-9"}, {"split/", "0-5"}})
        lacquer({"render", picture, "-p", "noir", "--stack", "hit", "--stack", "underwater", "--event", "hit@0.1",
                 "--frames", frames, "-o", *this / folder});
    CHECK(contents("whole").size() == 10);
    CHECK((contents("whole") == contents("split")));
}

TEST_CASE_METHOD(Animating, "a preset that is stacked on no look keeps its sizes") {
    CHECK(bytes_of({picture, "--stack", "underwater"}) == bytes_of({picture, "-p", "underwater"}));
}

TEST_CASE_METHOD(Animating, "a preset's camera moves the view and the volumes, and gives a video its length",
                 "[ffmpeg]") {
    CHECK(bytes_of({"sample:scene", "--size", "64x36", "-p", preset, "--camera", "Walk", "--time", "9"}) ==
          bytes_of(
              {"sample:scene", "--size", "64x36", "-p", preset, "--eye", "3,2,6", "--look", "0,1,0", "--time", "9"}));
    CHECK(bytes_of({picture, "-p", preset, "--camera", "Walk", "--time", "9"}) ==
          bytes_of({picture, "--set", "vignette.intensity=0.5"}));
    lacquer({"render", "sample:scene", "--size", "64x36", "-p", preset, "--camera", "Walk", "-o", *this / "walk.mp4"});
    CHECK(frame_count(*this / "walk.mp4") == "6\n");
    CHECK_THAT(run_lacquer({"render", "sample:scene", "-p", preset, "--camera", "Wlak", "-o", *this / "a.png"}).err,
               Contains("one of Walk"));
}

TEST_CASE_METHOD(Animating, "a look's keys can be written as an animated GIF or WebP", "[ffmpeg]") {
    CHECK_THAT(run_lacquer({"render", picture, "-p", preset, "-o", *this / "a.gif"}).err, Contains("--event a@b@0"));
    write_picture("in.png", filled({33, 17}, grey(0.5)));
    for (const char* name : {"a.gif", "a.webp"})
        CHECK(lacquer({"render", picture, "-p", preset, "--event", "a@b@0", "-o", *this / name}).err.empty());
    CHECK(frame_count(*this / "a.gif") == "12\n");
    lacquer({"render", picture, "-o", *this / "still.gif"});
    CHECK(frame_count(*this / "still.gif") == "1\n");
    lacquer({"render", *this / "a.gif", "-o", *this / "first.png"});
    CHECK(compare(read_picture(*this / "first.png"), filled({33, 17}, grey(0.125))).largest <= 1);
    const std::string webp = read_text(*this / "a.webp");
    int chunks = 0;
    for (std::size_t at = webp.find("ANMF"); at != std::string::npos; at = webp.find("ANMF", at + 1))
        ++chunks;
    CHECK(chunks == 12);
}

} // namespace lacquer::test
