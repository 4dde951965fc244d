#pragma once

#include "tests/support/check.h"
#include "tests/support/fixtures.h"

#include <functional>

namespace lacquer::test {

/// A process that the test has started. It is killed at the end of the test.
class Child {
public:
    /// Its output and errors go to `log`.
    Child(const Names& command, const std::string& log);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    void signal(int number) const;
    /// Empty while it runs.
    std::optional<int> status();

private:
    int id_ = 0;
    std::optional<int> status_;
};

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

struct Place {
    Point corner;
    Size size;

    [[nodiscard]] Point at(double u = 0.5, double v = 0.5) const {
        return {corner.x + static_cast<int>(u * size.width), corner.y + static_cast<int>(v * size.height)};
    }
};

/// Fails the test if the condition has not come true within a couple of minutes.
void wait_until(const std::string& what, const std::function<bool()>& condition);

/// The real editor on an X server of its own, with a home folder of its own, driven by xdotool. Controls are named
/// by their landmarks. Each action returns once the editor has drawn its final result.
class Desktop : public TempFolder {
public:
    explicit Desktop(Size screen = {1280, 720});
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// It runs in the folder "work", and finds only the programs in the folder "bin".
    void launch(const Names& arguments, const Names& environment = {});
    void start(const Names& arguments, const Names& environment = {});

    void move(Point to);
    void click(const std::string& name, int button = 1);
    void drag(Point from, Point to, int button = 1);
    void key(const std::string& chord);
    void type(const std::string& text);
    /// In the file dialog.
    void choose(const std::string& name);
    void set_number(const std::string& field, const std::string& value);
    void add_effect(const std::string& search);
    /// As a file manager does it.
    void drop(const std::string& uri);
    /// As a window manager's close button does it.
    void ask_to_close();
    /// Without waiting for the editor.
    void xdotool(const Names& words) const;
    void settle();

    [[nodiscard]] bool shows(const std::string& name) const;
    /// The text of every notice.
    [[nodiscard]] std::string notices() const;
    [[nodiscard]] Place place(const std::string& name) const;
    [[nodiscard]] int frames_drawn() const;
    [[nodiscard]] std::string title() const;
    [[nodiscard]] Image screenshot(const Place& of) const;
    /// What the viewport shows of the picture. At 1:1 it can be compared with a file.
    [[nodiscard]] Image picture() const;

    std::optional<Child> editor;

private:
    [[nodiscard]] JsonNode landmarks() const { return read_json(*this / "landmarks.json"); }
    void settle_near(Point pointer);
    [[nodiscard]] std::string ask_about_window(const Names& words) const;

    std::optional<Child> server_;
    std::string display_;
};

/// A Desktop with a small picture, "work/in.png".
struct Studio : Desktop {
    static constexpr Size size{200, 120};

    explicit Studio(Size screen = {1280, 720});

    std::string write_picture(const std::string& name, const Image& image) const;
    /// What `lacquer render` makes of the picture.
    [[nodiscard]] Image rendered(const Names& flags) const;
    /// Opens the picture at 1:1 with this preset, as "work/look.json".
    void start_with(std::string_view preset_json);
    /// Presses Ctrl+S, and reads the file.
    Preset saved();

    Image original = test_picture(size);
    std::string input;
    std::string look_file = *this / "work/look.json";
};

Image read_picture(const fs::path& file);
/// A preset's text with one volume, named Base, that has these overrides.
std::string with_overrides(std::string_view overrides);

} // namespace lacquer::test
