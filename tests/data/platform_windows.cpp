#include "core/base/platform.h"
#include "tests/support/check.h"
#include "tests/support/temp_folder.h"

namespace lacquer::test {

TEST_CASE("a child process gets every argument unchanged") {
    const Names arguments{"", "a b", R"(say "hi")", R"(C:\a b\)", R"(\\"\")", "%PATH% & ^ | > x", "夜 é\tend"};
    Names command{LACQUER_ECHO};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const std::string input(3'000'000, '\n');
    const platform::ProgramResult result = platform::run_program(command, {}, input).value();
    CHECK(result.errors == join(arguments, "\n") + "\n");
    CHECK((result.output == input));
    CHECK(result.status == 7);
}

TEST_CASE("a batch file is never started") {
    const TempFolder folder;
    CHECK(!platform::run_program({folder.write("ffmpeg.bat", "exit 0")}));
}

TEST_CASE("a save waits for a program that has the file open for a moment") {
    const TempFolder folder;
    const std::string file = folder.write("look.json", "old");
    std::FILE* const scanner = platform::open_file(file, "rb");
    CHECK_THROWS_WITH(write_file(file, "new"), Contains("cannot be written"));
    const std::jthread closer([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        std::fclose(scanner);
    });
    write_file(file, "new");
    CHECK(read_text(file) == "new");
}

TEST_CASE("paths keep their drive or share") {
    const auto way = [](const char* path, const char* folder) {
        return with_forward_slashes(relative_path(path, folder));
    };
    CHECK(way(R"(C:\game\luts\a.cube)", R"(C:\game\looks)") == "../luts/a.cube");
    CHECK(way(R"(D:\luts\a.cube)", R"(C:\game)") == "D:/luts/a.cube");
    CHECK(way(R"(\\nas\art\luts\a.cube)", R"(\\nas\art\looks)") == "../luts/a.cube");
    CHECK(way(R"(\\nas\shared\a.cube)", R"(\\nas\art\looks)") == "//nas/shared/a.cube");
    CHECK(joined_path(R"(C:\game)", "//nas/art/x/../a.cube").string() == R"(\\nas\art\a.cube)");
    CHECK(joined_path(R"(\\nas\art\looks)", "../a.cube").string() == R"(\\nas\art\a.cube)");
    CHECK(fs::path("caf\xe9").string() == "café");
    CHECK(fs::path("夜🌙").native() == L"夜🌙");
}

} // namespace lacquer::test
