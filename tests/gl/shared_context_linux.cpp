#include "tests/gl/shared_context.h"

#include "tests/gl/gpu.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace lacquer::test {

preview::WorkerContext shared_context() {
    EGLDisplay display = eglGetCurrentDisplay();
    const std::array<EGLint, 7> attributes{EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                           EGL_LOSE_CONTEXT_ON_RESET,
                                           EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           5,
                                           EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, eglGetCurrentContext(), attributes.data());
    REQUIRE(context);
    return {[=](const std::function<void()>& work) {
        eglBindAPI(EGL_OPENGL_API);
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
        work();
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }};
}

TEST_CASE("isolated contexts are on different displays, so their threads cannot race") {
    if (const gl::HeadlessContext context; gl::current_device().info.is_gpu) {
        fmt::print("SKIPPED: only Mesa's software renderer is isolated\n");
        return;
    }
    std::set<EGLDisplay> displays;
    for (const gl::SoftwareDisplay display : {gl::SoftwareDisplay::first, gl::SoftwareDisplay::second})
        std::jthread([&] {
            preview::isolated_context(display).run([&] { displays.insert(eglGetCurrentDisplay()); });
        }).join();
    CHECK(displays.size() == 2);
}

} // namespace lacquer::test
