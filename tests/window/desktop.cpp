#include "tests/window/desktop.h"

#include "tests/support/program.h"

#include <csignal>
#include <thread>

namespace lacquer::test {
namespace {

/// An empty spot on the menu bar, where the pointer hovers over no control.
constexpr Point neutral_position{780, 12};

std::string argument(int number) {
    return std::to_string(number);
}

} // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            FAIL("timed out waiting until " << what);
        std::this_thread::sleep_for(std::chrono::milliseconds(15));
    }
}

Desktop::Desktop(Size screen) {
    create_folder(path() / "work");
    const std::string number_file = *this / "display";
    server_.emplace(Names{"sh", "-c", R"(exec Xvfb -displayfd 3 -screen 0 "$1" -nolisten tcp -noreset 3>"$0")",
                          number_file, fmt::format("{}x{}x24", screen.width, screen.height)},
                    *this / "server.log");
    wait_until("Xvfb has started", [&] {
        if (server_->status())
            FAIL(read_text(*this / "server.log"));
        return fs::exists(number_file) && read_text(number_file).ends_with('\n');
    });
    display_ = ":" + std::string(split(read_text(number_file), '\n').front());
}

Desktop::~Desktop() {
    check_editor();
}

void Desktop::check_editor() {
    if (!editor_)
        return;
    const std::string log = read_text(*this / "editor.log");
    INFO(log.substr(0, 4000));
    if (const std::optional<int> status = editor_->status())
        FAIL_CHECK("the editor ended unexpectedly, with status " << *status);
    // Mesa logs GL errors, and ImGui 1.92 logs misuse.
    CHECK_THAT(log, !Contains("Mesa") && !Contains("imgui-error") && !Contains("Sanitizer"));
}

int Desktop::wait_for_exit() {
    wait_until("the editor has ended", [&] { return editor_->status().has_value(); });
    const int status = editor_->status().value();
    editor_.reset();
    return status;
}

void Desktop::kill() {
    check_editor();
    editor_->signal(SIGKILL);
    CHECK(wait_for_exit() == -SIGKILL);
}

void Desktop::launch(const Names& arguments, const Names& environment) {
    check_editor();
    editor_.reset();
    fs::remove(*this / "landmarks.json");
    Names command{"env",
                  "-i",
                  "-C",
                  *this / "work",
                  "DISPLAY=" + display_,
                  "HOME=" + *this / "home",
                  std::string("XDG_CACHE_HOME=") + LACQUER_TEST_CACHE,
                  "PATH=" + *this / "bin",
                  "MESA_DEBUG=1",
                  "LACQUER_LANDMARKS=" + *this / "landmarks.json"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.push_back(lacquer_program());
    command.insert(command.end(), arguments.begin(), arguments.end());
    editor_.emplace(command, *this / "editor.log");
}

void Desktop::start(const Names& arguments, const Names& environment) {
    launch(arguments, environment);
    wait_until("the window is drawn", [&] { return editor_->status() || fs::exists(*this / "landmarks.json"); });
    INFO(read_text(*this / "editor.log"));
    REQUIRE(!editor_->status());
    // Tests take the window's pixels for the screen's, but Wine leaves room for a frame.
    if (query_window({"getwindowgeometry"}).find("Position: 0,0") == std::string::npos)
        std::ignore = query_window({"windowmove", "--sync", "0", "0", "windowfocus", "--sync"});
    settle_near(neutral_position);
}

void Desktop::xdotool(const Names& words) const {
    Names command{"env", "DISPLAY=" + display_, "LC_ALL=C.UTF-8", "xdotool"};
    command.insert(command.end(), words.begin(), words.end());
    const auto result = platform::run_program(command);
    REQUIRE((result && result->status == 0));
}

/// Moves the pointer, by one extra pixel if it is already there, and waits for the editor. Events arrive in order, so
/// an editor that has seen this move has also seen all earlier input.
void Desktop::settle_near(Point pointer) {
    pointer.x += pointer == place("pointer").corner ? 1 - 2 * (pointer.x % 2) : 0;
    xdotool({"mousemove", argument(pointer.x), argument(pointer.y)});
    wait_until("the editor has settled", [&] {
        const JsonNode now = landmarks();
        const std::vector<double> seen = now.at("places").at("pointer").numbers(4);
        return editor_->status() || (now.at("settled").boolean() && seen[0] == pointer.x && seen[1] == pointer.y);
    });
}

void Desktop::settle() {
    settle_near(place("pointer").corner);
}

void Desktop::move(Point to) {
    settle_near(to);
}

void Desktop::click(const std::string& name, int button) {
    const Point at = place(name).at();
    xdotool({"mousemove", argument(at.x), argument(at.y - 1), "click", argument(button)});
    settle_near(at);
}

void Desktop::drag(Point from, Point to, int button) {
    xdotool({"mousemove", argument(from.x), argument(from.y), "mousedown", argument(button)});
    for (const int third : {1, 2, 3})
        settle_near({from.x + (to.x - from.x) * third / 3, from.y + (to.y - from.y) * third / 3});
    xdotool({"mouseup", argument(button)});
    settle();
}

void Desktop::key(const std::string& chord) {
    xdotool({"key", chord});
    settle();
}

void Desktop::type(const std::string& text) {
    xdotool({"type", "--", text});
    settle();
}

void Desktop::choose(const std::string& name) {
    type(name);
    key("Return");
}

void Desktop::set_number(const std::string& field, const std::string& value) {
    click(field);
    type(value);
    key("Return");
}

void Desktop::add_effect(const std::string& search) {
    click("add override");
    type(search);
    key("Return");
}

bool Desktop::shows(const std::string& name) const {
    return landmarks().at("places").find(name).has_value();
}

std::string Desktop::notices() const {
    std::string text;
    for (const JsonNode& landmark : landmarks().at("places").members())
        if (landmark.key().starts_with("notice: "))
            text += landmark.key() + "\n";
    return text;
}

Place Desktop::place(const std::string& name) const {
    const std::vector<double> box = landmarks().at("places").at(name).numbers(4);
    const auto rounded = [](double value) { return static_cast<int>(std::lround(std::max(value, -1e6))); };
    return {{rounded(box[0]), rounded(box[1])}, {rounded(box[2] - box[0]), rounded(box[3] - box[1])}};
}

int Desktop::frames_drawn() const {
    return static_cast<int>(landmarks().at("frame").number());
}

std::string Desktop::query_window(const Names& words) const {
    Names command{"env",    "DISPLAY=" + display_, "LC_ALL=C.UTF-8", "xdotool",
                  "search", "--onlyvisible",       "--class",        "Lacquer"};
    command.insert(command.end(), words.begin(), words.end());
    return platform::run_program(command).value_or(platform::ProgramResult{}).output;
}

std::string Desktop::title() const {
    return query_window({"getwindowname"});
}

Image Desktop::picture() const {
    // Move the pointer away, so that no tooltip covers the picture.
    xdotool({"mousemove", argument(neutral_position.x), argument(neutral_position.y)});
    wait_until("the pointer has left", [&] { return place("pointer").corner == neutral_position; });
    return screenshot(place("picture"));
}

} // namespace lacquer::test
