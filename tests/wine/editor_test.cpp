#include "tests/window/desktop.h"

namespace lacquer::test {
namespace {

struct WindowsDesktop : Desktop {
    /// Waits for one of the system's own windows, and gives it the keyboard, as a window manager would.
    void enter(const std::string& title) const {
        xdotool({"search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync"});
    }
};

} // namespace

TEST_CASE_METHOD(WindowsDesktop, "a look is saved through the system's file dialog", "[window]") {
    start({write_picture("work/in.png", test_picture({96, 64}))});
    add_effect("vignette");
    xdotool({"key", "ctrl+s"});
    enter("^Save");
    xdotool({"key", "Home", "shift+End", "type", "--delay", "50", "dusk"});
    xdotool({"key", "Return"});
    wait_until("the look is saved", [&] { return fs::exists(*this / "work/dusk.json"); });
    CHECK_THAT(read_text(*this / "work/dusk.json"), Contains("vignette"));
}

TEST_CASE_METHOD(WindowsDesktop, "a driver without OpenGL 4.5 gets a message box", "[window]") {
    launch({}, {"MESA_GL_VERSION_OVERRIDE=3.3"});
    enter("^Lacquer cannot go on");
    xdotool({"key", "Return"});
    CHECK(wait_for_exit() == 1);
    CHECK_THAT(read_text(*this / "editor.log"), Contains("OpenGL 3.3") && Contains("latest driver"));
}

} // namespace lacquer::test
