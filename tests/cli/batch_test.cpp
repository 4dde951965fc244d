#include "tests/support/workbench.h"

namespace lacquer::test {
namespace {

/// Grain depends on the time, and the afterimage depends on earlier frames.
const std::string grain = R"("film_grain": {"intensity": 0.5})";
const std::string trails = R"(, "afterimage": {"intensity": 1, "half_life": 0.3})";

struct Footage : Workbench {
    std::string write_sequence(int first, int last) const {
        for (int frame = first; frame <= last; ++frame)
            write_picture(fmt::format("in/f_{:04}.png", frame), test_picture({32, 24}, frame));
        return *this / "in/f_%04d.png";
    }

    /// Writes twelve frames of gradients with a sine tone. They are tagged BT.709, although their small size would
    /// suggest BT.601.
    std::string write_video(const std::string& name = "-a: é.mp4", const std::string& pixel_format = "yuv420p") const {
        ffmpeg({"-f",
                "lavfi",
                "-i",
                "gradients=s=64x48:r=30000/1001:d=0.4:c0=0xd03020:c1=0x2060c0:speed=0.1:seed=1",
                "-f",
                "lavfi",
                "-i",
                "sine=d=0.4",
                "-t",
                "0.4",
                "-vf",
                "scale=out_color_matrix=bt709,setparams=color_primaries=bt709:color_trc=bt709",
                "-pix_fmt",
                pixel_format,
                "-colorspace",
                "bt709",
                "-color_primaries",
                "bt709",
                "-color_trc",
                "bt709",
                "-color_range",
                "tv",
                "-g",
                "5",
                "file:" + *this / name});
        return *this / name;
    }

    static std::string probe(const std::string& file, const std::string& stream, const std::string& entries) {
        return program({"ffprobe", "-v", "error", "-count_frames", "-select_streams", stream, "-show_entries",
                        "stream=" + entries, "-of", "csv=p=0", "file:" + file});
    }
};

} // namespace

TEST_CASE_METHOD(Footage, "a folder render continues past a bad file and can be resumed") {
    write_sequence(0, 5);
    write("in/f_0002.png", "\x89PNG cut short");
    write("in/notes.txt", "not a picture");
    const Outcome outcome = run_lacquer({"render", *this / "in", *this / "absent.png", "-o", *this / "out/"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, Contains("f_0002.png") && Contains("absent.png") && !Contains("notes") && !Contains("%"));
    CHECK(contents("out").size() == 5);
    CHECK(compare(read_picture(*this / "out/f_0005.png"), test_picture({32, 24}, 5)).largest == 0);

    write_sequence(2, 2);
    write("out/f_0001.png", "left alone");
    lacquer({"render", *this / "in", "-o", *this / "out/", "--skip-existing"});
    CHECK(contents("out").size() == 6);
    CHECK(contents("out").at("f_0001.png") == "left alone");
}

TEST_CASE_METHOD(Footage, "a PNG is compressed by libdeflate, and not by another library's copy of stb") {
    lacquer({"render", write_sequence(1, 1), "-o", *this / "out/"});
    const std::string png = read_text(*this / "out/f_0001.png");
    // The zlib header names the fastest level. stb's own compressor writes 0x5e as its second byte.
    CHECK(png.substr(png.find("IDAT") + 4, 2) == "\x78\x01");
}

TEST_CASE_METHOD(Footage, "outputs that would clash are refused before any work") {
    const std::string sequence = write_sequence(1, 2);
    const std::string same_name = write_picture("other/f_0002.jpg", test_picture({8, 8}));
    CHECK_THAT(run_lacquer({"render", sequence, same_name, "-o", *this / "out/"}).err,
               Contains("would both be written"));
    CHECK_FALSE(fs::exists(*this / "out"));
    CHECK_THAT(run_lacquer({"render", sequence, "-o", *this / "in/"}).err, Contains("never overwritten"));
    CHECK_THAT(run_lacquer({"render", sequence, "--frames", "5-9", "-o", *this / "out/"}).err,
               Contains("frames 1 to 2"));
    CHECK_THAT(run_lacquer({"render", *this / "in/g%03d.png", "-o", *this / "out/"}).err, Contains("no file"));
}

TEST_CASE_METHOD(Footage, "a job split by GNU parallel writes the same bytes as a single run", "[ffmpeg]") {
    const std::string kind = GENERATE("image", "scene", "sequence", "video");
    const std::string look = write_look(GENERATE(true, false) ? grain + trails : grain);
    const std::string input = kind == "image"      ? write_picture("a.png", test_picture({32, 24}))
                              : kind == "scene"    ? "sample:scene"
                              : kind == "sequence" ? write_sequence(1, 9)
                                                   : write_video();
    const Names common{"render", input, "-p", look, "--size", "32x24"};
    const auto with = [&](Names before, const Names& after) {
        before.insert(before.end(), common.begin(), common.end());
        before.insert(before.end(), after.begin(), after.end());
        return before;
    };
    INFO(kind);
    lacquer(with({}, {"--frames", "1-7", "-o", *this / "whole/%d.png"}));
    program(with({"env", "PARALLEL_HOME=" + path().string(), "parallel", "-q", "-j2", lacquer_program()},
                 {"--frames", "{}", "-o", *this / "split/%d.png", ":::", "1-2", "3-5", "6-7"}));
    REQUIRE(contents("whole").size() == 7);
    CHECK(contents("whole").at("6.png") != contents("whole").at("7.png"));
    CHECK((contents("split") == contents("whole")));

    for (const char* name : {"split/3.png", "split/6.png"})
        fs::remove(*this / name);
    lacquer(with({}, {"--frames", "1-7", "-o", *this / "split/%d.png", "--skip-existing"}));
    CHECK((contents("split") == contents("whole")));
}

TEST_CASE_METHOD(Footage, "a terminal gets a progress bar") {
    const std::string command =
        fmt::format("'{}' render '{}' -o '{}'", lacquer_program(), write_sequence(0, 3), *this / "out/");
    CHECK_THAT(program({"script", "-qec", command, "/dev/null"}), Contains("[########  ") && Contains("25%"));
}

TEST_CASE_METHOD(Footage, "memory does not grow with the number of files") {
    const std::string bytes = encode_image(filled({512, 512}, {0.5F, 0.2F, 0.1F, 1}), {});
    const auto peak_kib = [&](int count) {
        for (int i = 0; i < count; ++i)
            write(fmt::format("in/{}.png", i), bytes);
        program({"time", "-f", "%M", "-o", *this / "peak", "env", "ASAN_OPTIONS=quarantine_size_mb=0:detect_leaks=0",
                 lacquer_program(), "render", *this / "in", "-o", *this / "out/"});
        return std::stoi(read_text(*this / "peak"));
    };
    const int few = peak_kib(40);
    // Keeping the 120 extra pictures in memory would take 240 MiB.
    CHECK(peak_kib(160) - few < 60 * 1024);
}

TEST_CASE_METHOD(Footage, "a video keeps its rate, colour tags, colours and sound", "[ffmpeg]") {
    const auto [extension, pixel_format] = GENERATE(table<std::string, std::string>(
        {{"mp4", "yuv420p"}, {"mov", "yuv422p10le"}, {"mkv", "yuv444p"}, {"webm", "yuv420p"}}));
    const std::string input = write_video("-a: é.mp4", pixel_format);
    const std::string output = *this / ("-b: %s." + extension);
    CHECK(lacquer({"render", input, "-o", output}).err.empty());
    const std::string entries =
        "pix_fmt,r_frame_rate,color_space,color_transfer,color_primaries,color_range,nb_read_frames";
    CHECK(probe(output, "v", entries) == pixel_format + ",tv,bt709,bt709,bt709,30000/1001,12\n");
    CHECK(probe(output, "a", "codec_type") == "audio\n");

    lacquer({"render", input, "--time", "0.2", "-o", *this / "before.png"});
    lacquer({"render", output, "--time", "0.2", "-o", *this / "after.png"});
    ffmpeg({"-i", "file:" + input, "-vf", "select=eq(n\\,5)", "-sws_flags", "+accurate_rnd+full_chroma_int",
            "-frames:v", "1", *this / "peer.png"});
    CHECK(compare(read_picture(*this / "before.png"), read_picture(*this / "peer.png")).largest <= 2);
    CHECK(compare(read_picture(*this / "before.png"), read_picture(*this / "after.png")).share_within_2 > 0.8);
}

TEST_CASE_METHOD(Footage, "a frame range gets the matching audio and a rotated video is rendered upright", "[ffmpeg]") {
    lacquer({"render", write_video(), "--frames", "3-8", "-o", *this / "part.mp4"});
    CHECK(probe(*this / "part.mp4", "v", "nb_read_frames") == "6\n");
    CHECK(std::stod(probe(*this / "part.mp4", "a", "duration")) == Approx(0.2).margin(0.03));
    ffmpeg({"-i", *this / "part.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", *this / "phone.mp4"});
    lacquer({"render", *this / "phone.mp4", "-o", *this / "phone.png"});
    CHECK(read_picture(*this / "phone.png").size() == Size{48, 64});
}

TEST_CASE_METHOD(Footage, "a turntable makes one full turn and an image sequence can be encoded as a video",
                 "[ffmpeg]") {
    lacquer({"render", "sample:scene", "--size", "48x32", "--turntable", "1", "--fps", "4", "--eye", "0,9,20", "--look",
             "0,0,0", "-o", *this / "turn/%d.png"});
    lacquer({"render", "sample:scene", "--size", "48x32", "--time", "0.25", "--eye", "20,9,0", "--look", "0,0,0", "-o",
             *this / "side.png"});
    CHECK(contents("turn").size() == 4);
    CHECK(compare(read_picture(*this / "turn/1.png"), read_picture(*this / "side.png")).share_within_2 > 0.99);
    CHECK(compare(read_picture(*this / "turn/0.png"), read_picture(*this / "side.png")).share_within_2 < 0.9);
    lacquer({"render", *this / "turn/%d.png", "--fps", "4", "-o", *this / "turn.mp4"});
    CHECK(probe(*this / "turn.mp4", "v", "r_frame_rate,color_transfer,nb_read_frames") == "iec61966-2-1,4/1,4\n");
}

TEST_CASE_METHOD(Footage, "a failed video export reports the cause and keeps the old file", "[linux]") {
    const std::string video = write_video();
    const std::string output = write("out/old.mp4", "old");
    CHECK_THAT(run_lacquer({"render", video, "-o", output}, {"PATH=" + path().string()}).err,
               Contains("apt install ffmpeg"));
    CHECK_THAT(run_lacquer({"render", write("junk.mp4", "junk"), "-o", output}).err, Contains("junk.mp4: not a video"));
    CHECK_THAT(run_lacquer({"render", "sample:picture", "-o", output}).err, Contains("--frames"));
    const std::string sequence = write_sequence(0, 4);
    write_picture("in/f_0003.png", test_picture({8, 8}));
    CHECK_THAT(run_lacquer({"render", sequence, "-o", output}).err, Contains("a frame of 8x8"));
    CHECK(contents("out") == std::map<std::string, std::string>{{"old.mp4", "old"}});

    ffmpeg({"-i", "file:" + video, "-c", "copy", *this / "whole.mkv"});
    const std::string bytes = read_text(*this / "whole.mkv");
    CHECK_THAT(lacquer({"render", write("cut.mkv", bytes.substr(0, bytes.size() * 3 / 4)), "-o", output}).err,
               Contains("cut short"));
}

TEST_CASE_METHOD(Footage, "a variable-frame-rate or trimmed video keeps its length", "[ffmpeg]") {
    const std::string video = "file:" + write_video();
    ffmpeg(
        {"-i", video, "-vf", "setpts='PTS+gte(N,6)*30/FRAME_RATE/TB'", "-fps_mode", "passthrough", *this / "held.mkv"});
    lacquer({"render", *this / "held.mkv", "-o", *this / "held/"});
    CHECK(contents("held").size() == 42);

    ffmpeg({"-ss", "0.09", "-i", video, "-c", "copy", *this / "trimmed.mp4"});
    for (int run = 0; run < 2; ++run)
        lacquer({"render", *this / "trimmed.mp4", "-o", *this / "trimmed/", "--skip-existing"});
    CHECK(contents("trimmed").size() == 9);
}

TEST_CASE_METHOD(Footage, "surround sound is kept in a WebM", "[ffmpeg]") {
    ffmpeg({"-i", "file:" + write_video(), "-c:v", "copy", "-c:a", "ac3", "-ac", "6", *this / "a.mkv"});
    lacquer({"render", *this / "a.mkv", "-o", *this / "a.webm"});
    CHECK(probe(*this / "a.webm", "a", "channels") == "6\n");
}

} // namespace lacquer::test
