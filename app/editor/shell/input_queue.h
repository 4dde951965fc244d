#pragma once

#include <deque>
#include <string>
#include <vector>

namespace lacquer::editor {

/// A key with its modifiers, as GLFW numbers them. Letters follow the keyboard's layout.
struct KeyChord {
    int key = 0;
    int modifiers = 0;

    bool operator==(const KeyChord&) const = default;
};

/// Such as "Ctrl+Shift+S" or "Page Up". Empty for a key that no shortcut can use.
std::string name_of(const KeyChord& chord);

struct InputEvent {
    enum class Kind { pointer, wheel, text, button, key };

    Kind kind;
    float x = 0;
    float y = 0;
    /// A character, a mouse button or a key.
    int code = 0;
    int modifiers = 0;
    bool down = false;
    bool repeated = false;
};

struct KeyPress {
    KeyChord chord;
    bool repeated = false;
};

/// ImGui 1.86 sees only each frame's state, so it misses a click or a key that comes and goes within a slow frame.
/// This hands it events no faster than it can see them.
class InputQueue {
public:
    void push(const InputEvent& event) { events_.push_back(event); }
    [[nodiscard]] bool empty() const { return events_.empty(); }

    /// Gives ImGui this frame's share. Returns the keys that were pressed.
    std::vector<KeyPress> feed();

private:
    std::deque<InputEvent> events_;
};

} // namespace lacquer::editor
