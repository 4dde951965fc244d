#include "tests/gl/shared_context.h"

#include "core/base/error.h"
#include "core/base/windows.h"
#include "core/gl/headless_context.h"

#include <GL/wglext.h>

namespace lacquer::test {

preview::WorkerContext shared_context() {
    HDC device = wglGetCurrentDC();
    GLint on_reset = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &on_reset);
    const std::array<int, 7> attributes{WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB,
                                        on_reset,
                                        WGL_CONTEXT_MAJOR_VERSION_ARB,
                                        4,
                                        WGL_CONTEXT_MINOR_VERSION_ARB,
                                        5,
                                        0};
    HGLRC context = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
        gl::find_function("wglCreateContextAttribsARB"))(device, wglGetCurrentContext(), attributes.data());
    if (!context)
        throw Error("there is no shared context");
    return {[=](const std::function<void()>& work) {
        wglMakeCurrent(device, context);
        work();
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context);
    }};
}

} // namespace lacquer::test
