// The GLFW callbacks that deliver events to a Window.
#include "app/editor/shell/window.h"

#include "app/editor/shell/theme.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace lacquer::editor {
namespace {

using Kind = InputEvent::Kind;

constexpr int used_modifiers = GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT;

/// Maps a letter key to the current layout, so that Ctrl+Z follows the letter. GLFW's codes are US key positions.
int key_by_layout(int key) {
    const char* name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
    return name && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

/// Returns the modifiers after a key event. For a modifier key's own event, GLFW reports the state before it.
int modifiers_after(int key, bool down, int modifiers) {
    const int own = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT       ? GLFW_MOD_SHIFT
                    : key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL
                    : key == GLFW_KEY_LEFT_ALT                                      ? GLFW_MOD_ALT
                                                                                    : 0;
    return (down ? modifiers | own : modifiers & ~own) & used_modifiers;
}

Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

} // namespace

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        const float scale = owner(window).pixels_per_screen_unit();
        owner(window).push({Kind::pointer, static_cast<float>(x) * scale, static_cast<float>(y) * scale});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        const auto is_down = [&](int button) { return glfwGetMouseButton(window, button) == GLFW_PRESS; };
        if (!entered && !is_down(GLFW_MOUSE_BUTTON_LEFT) && !is_down(GLFW_MOUSE_BUTTON_MIDDLE) &&
            !is_down(GLFW_MOUSE_BUTTON_RIGHT))
            owner(window).push({Kind::pointer, -FLT_MAX, -FLT_MAX});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner(window).push({Kind::wheel, static_cast<float>(x), static_cast<float>(y)});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        owner(window).push(
            {.kind = Kind::button, .code = button, .modifiers = modifiers, .down = action == GLFW_PRESS});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        owner(window).push({.kind = Kind::text, .code = static_cast<int>(character)});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        const bool down = action != GLFW_RELEASE;
        if (key != GLFW_KEY_UNKNOWN)
            owner(window).push({Kind::key, 0, 0, key_by_layout(key), modifiers_after(key, down, modifiers), down,
                                action == GLFW_REPEAT});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        owner(window).dropped_.insert(owner(window).dropped_.end(), paths, paths + count);
        owner(window).wake();
    });
    glfwSetFramebufferSizeCallback(window_,
                                   [](GLFWwindow* window, int, int) { owner(window).frames_due_ = frames_per_event; });
    glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* window, float, float) { owner(window).wake(); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner(window).wake(); });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { owner(window).wake(); });
}

void Window::push(const InputEvent& event) {
    input_.push(event);
    tooltip_due_s_ = seconds() + tooltip_delay_s + 0.1;
}

} // namespace lacquer::editor
