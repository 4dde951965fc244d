#include "app/editor/shell/input_queue.h"

#include "app/editor/shell/ui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <map>

namespace lacquer::editor {
namespace {

using Kind = InputEvent::Kind;

void apply(const InputEvent& event, ImGuiIO& io) {
    switch (event.kind) {
    case Kind::pointer:
        io.MousePos = {event.x, event.y};
        return;
    case Kind::wheel:
        io.MouseWheelH += event.x;
        io.MouseWheel += event.y;
        return;
    case Kind::text:
        io.AddInputCharacter(event.code);
        return;
    case Kind::button:
        if (event.code < ImGuiMouseButton_COUNT)
            io.MouseDown[event.code] = event.down;
        break;
    case Kind::key:
        io.KeysDown[event.code] = event.down;
        break;
    }
    io.KeyCtrl = (event.modifiers & GLFW_MOD_CONTROL) != 0;
    io.KeyShift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
    io.KeyAlt = (event.modifiers & GLFW_MOD_ALT) != 0;
}

/// Plain typing, where only the characters matter and any number fit in a frame.
bool is_typing(const InputEvent& event) {
    const bool printable = event.code < GLFW_KEY_ESCAPE || event.code == GLFW_KEY_LEFT_SHIFT;
    return event.kind == Kind::text ||
           (event.kind == Kind::key && printable && (event.modifiers & GLFW_MOD_CONTROL) == 0);
}

std::string key_name(int key) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
        return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return std::to_string(key - GLFW_KEY_KP_0);
    static const std::map<int, std::string> names{{GLFW_KEY_SPACE, "Space"},         {GLFW_KEY_DELETE, "Delete"},
                                                  {GLFW_KEY_HOME, "Home"},           {GLFW_KEY_PAGE_UP, "Page Up"},
                                                  {GLFW_KEY_PAGE_DOWN, "Page Down"}, {GLFW_KEY_KP_ADD, "="},
                                                  {GLFW_KEY_KP_SUBTRACT, "-"}};
    if (names.contains(key))
        return names.at(key);
    return key <= GLFW_KEY_GRAVE_ACCENT ? std::string(1, static_cast<char>(key)) : "";
}

} // namespace

std::string name_of(const KeyChord& chord) {
    const auto held = [&](int modifier, const char* name) {
        return std::string(chord.modifiers & modifier ? name : "");
    };
    const std::string key = key_name(chord.key);
    return key.empty()
               ? ""
               : held(GLFW_MOD_CONTROL, "Ctrl+") + held(GLFW_MOD_ALT, "Alt+") + held(GLFW_MOD_SHIFT, "Shift+") + key;
}

InputQueue::InputQueue() {
    const std::initializer_list<std::pair<ImGuiKey, int>> keys{{ImGuiKey_Tab, GLFW_KEY_TAB},
                                                               {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                                               {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                                               {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                                               {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                                               {ImGuiKey_Home, GLFW_KEY_HOME},
                                                               {ImGuiKey_End, GLFW_KEY_END},
                                                               {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                                               {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                                               {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                                               {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                                               {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                                               {ImGuiKey_A, GLFW_KEY_A},
                                                               {ImGuiKey_C, GLFW_KEY_C},
                                                               {ImGuiKey_V, GLFW_KEY_V},
                                                               {ImGuiKey_X, GLFW_KEY_X},
                                                               {ImGuiKey_Y, GLFW_KEY_Y},
                                                               {ImGuiKey_Z, GLFW_KEY_Z}};
    for (const auto& [imgui_key, glfw_key] : keys)
        ImGui::GetIO().KeyMap[imgui_key] = glfw_key;
}

std::vector<KeyPress> InputQueue::feed() {
    ImGuiIO& io = ImGui::GetIO();
    std::vector<KeyPress> presses;
    while (!events_.empty()) {
        const InputEvent event = events_.front();
        events_.pop_front();
        apply(event, io);
        if (event.kind == Kind::key && event.down)
            presses.push_back({{event.code, event.modifiers}, event.repeated});
        const bool shares_frame =
            !events_.empty() && ((event.kind <= Kind::wheel && events_.front().kind == event.kind) ||
                                 (io.WantTextInput && is_typing(event) && is_typing(events_.front())));
        if (!shares_frame)
            break;
    }
    return presses;
}

} // namespace lacquer::editor
