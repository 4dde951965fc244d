#include "core/gl/headless_context.h"

#include "core/base/windows.h"
#include "core/gl/device.h"

#include <GL/wglext.h>

#include <array>

namespace lacquer::gl {
namespace {

/// WGL has no context without a window, so this makes one that is never shown.
HDC hidden_window() {
    // The class has a device context of its own, which stays valid for as long as the window does.
    const WNDCLASSW type{.style = CS_OWNDC,
                         .lpfnWndProc = DefWindowProcW,
                         .hInstance = GetModuleHandleW(nullptr),
                         .lpszClassName = L"LacquerHeadless"};
    RegisterClassW(&type);
    HWND window =
        CreateWindowExW(0, type.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, type.hInstance, nullptr);
    HDC device = window ? GetDC(window) : nullptr;
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    return device;
}

} // namespace

void (*find_function(const char* name))() {
    // The functions of OpenGL 1.1 come from the system's library, and the later ones from the driver.
    const PROC function = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<void (*)()>(function ? function : wglGetProcAddress(name));
}

HeadlessContext::HeadlessContext(bool debug) {
    if (open(hidden_window(), debug)) {
        load_functions(find_function);
        return;
    }
    const std::string found = context_ ? describe_context(find_function) : "no working driver";
    close();
    throw_missing_gl(found);
}

HeadlessContext::HeadlessContext(SoftwareDisplay /*display*/) {
    if (!open(hidden_window(), false)) {
        close();
        throw_missing_gl("no second context");
    }
}

bool HeadlessContext::open(void* display, bool debug) {
    auto* const device = static_cast<HDC>(display_ = display);
    // Only a context of any version can find the function that makes one of a given version.
    HGLRC legacy = wglCreateContext(device);
    context_ = legacy;
    if (!legacy || !wglMakeCurrent(device, legacy))
        return false;
    const auto create =
        reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(find_function("wglCreateContextAttribsARB"));
    // clang-format off
    const std::array<int, 11> robust{WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, WGL_LOSE_CONTEXT_ON_RESET_ARB,
                                     WGL_CONTEXT_MAJOR_VERSION_ARB, 4,
                                     WGL_CONTEXT_MINOR_VERSION_ARB, 5,
                                     WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                                     WGL_CONTEXT_FLAGS_ARB, debug ? WGL_CONTEXT_DEBUG_BIT_ARB : 0,
                                     0};
    // clang-format on
    HGLRC core = create ? create(device, nullptr, robust.data()) : nullptr;
    // Some drivers cannot report a reset, so try again without the first attribute.
    if (create && !core)
        core = create(device, nullptr, &robust[2]);
    if (!core)
        return false;
    context_ = core;
    const bool is_current = wglMakeCurrent(device, core);
    wglDeleteContext(legacy);
    return is_current;
}

HeadlessContext::~HeadlessContext() {
    close();
}

void HeadlessContext::close() {
    wglMakeCurrent(nullptr, nullptr);
    if (context_)
        wglDeleteContext(static_cast<HGLRC>(context_));
    DestroyWindow(WindowFromDC(static_cast<HDC>(display_)));
}

} // namespace lacquer::gl
