#include "core/gl/headless_context.h"

#include "core/base/text.h"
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

/// Creates a context and makes it current. Returns null if either step fails.
EGLContext enter_context(EGLDisplay display, const EGLint* attributes) {
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ? context : nullptr;
}

} // namespace

void (*find_function(const char* name))() {
    return eglGetProcAddress(name);
}

HeadlessContext::HeadlessContext(bool debug) {
    Names found;
    for (EGLDeviceEXT device : devices_with_gpus_first()) {
        if (open(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr), debug)) {
            load_functions(eglGetProcAddress);
            return;
        }
        if (!display_)
            continue;
        context_ = enter_context(display_, nullptr);
        found.push_back(context_ ? describe_context(eglGetProcAddress) : "a device without OpenGL");
        close();
    }
    throw_missing_gl(found.empty() ? "no working EGL driver" : join(found, "; and "));
}

HeadlessContext::HeadlessContext(SoftwareDisplay display) {
    // Mesa keeps one display per attribute list, and treats an empty list as different from a null one.
    const EGLAttrib empty = EGL_NONE;
    const EGLAttrib* attributes = display == SoftwareDisplay::first ? nullptr : &empty;
    const std::vector<EGLDeviceEXT> devices = devices_with_gpus_first();
    if (devices.empty() || !open(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.back(), attributes), false))
        throw_missing_gl("no software renderer in EGL");
}

bool HeadlessContext::open(EGLDisplay display, bool debug) {
    // clang-format off
    const std::array<EGLint, 11> robust{EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
                                        EGL_CONTEXT_MAJOR_VERSION, 4,
                                        EGL_CONTEXT_MINOR_VERSION, 5,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_CONTEXT_OPENGL_DEBUG, debug,
                                        EGL_NONE};
    // clang-format on
    display_ = display && eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API) ? display : nullptr;
    context_ = display_ ? enter_context(display_, robust.data()) : nullptr;
    // Some drivers cannot report a reset, so try again without the first attribute.
    if (display_ && !context_)
        context_ = enter_context(display_, &robust[2]);
    return context_ != nullptr;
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
