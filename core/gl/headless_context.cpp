#include "core/gl/headless_context.h"

#include "core/gl/device.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>

namespace lacquer::gl {
namespace {

template <class Function>
Function extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> devices_with_gpus_first() {
    const auto query_devices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto query_string = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count))
        return {};
    devices.resize(count);
    std::stable_partition(devices.begin(), devices.end(), [&](EGLDeviceEXT device) {
        const char* extensions = query_string(device, EGL_EXTENSIONS);
        return !extensions || std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
    });
    return devices;
}

/// Null if it cannot be made, or made current.
EGLContext enter_context(EGLDisplay display, const EGLint* attributes) {
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ? context : nullptr;
}

} // namespace

HeadlessContext::HeadlessContext(bool debug) {
    // clang-format off
    const std::array<EGLint, 11> watchful{EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
                                          EGL_CONTEXT_MAJOR_VERSION, 4,
                                          EGL_CONTEXT_MINOR_VERSION, 5,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_CONTEXT_OPENGL_DEBUG, debug,
                                          EGL_NONE};
    // clang-format on
    Names found;
    for (EGLDeviceEXT device : devices_with_gpus_first()) {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (!display_ || !eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
            continue;
        context_ = enter_context(display_, watchful.data());
        // Not every driver can tell of a reset.
        if (!context_)
            context_ = enter_context(display_, &watchful[2]);
        if (context_) {
            load_functions(eglGetProcAddress);
            return;
        }
        context_ = enter_context(display_, nullptr);
        found.push_back(context_ ? describe_context(eglGetProcAddress) : "a device without OpenGL");
        close();
    }
    fail_for_lack_of_gl(found.empty() ? "no working EGL driver" : join(found, "; and "));
}

HeadlessContext::~HeadlessContext() {
    close();
}

void HeadlessContext::close() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context_)
        eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

} // namespace lacquer::gl
