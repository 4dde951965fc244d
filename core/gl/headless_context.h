#pragma once

namespace lacquer::gl {

/// Looks up a GL function for a HeadlessContext.
void (*find_function(const char* name))();

enum class SoftwareDisplay { first, second };

/// A windowless GL 4.5 context that stays current on this thread until destroyed. It prefers a GPU to a software
/// renderer.
class HeadlessContext {
public:
    /// If no device supports OpenGL 4.5, throws an Error that lists the devices found.
    explicit HeadlessContext(bool debug = false);
    /// Opens Mesa's software renderer on a display that shares no state with any window, or with the other display.
    /// Only one context may use each display at a time. GL's functions must be loaded already. Windows has
    /// one display, so there the context only shares no objects.
    explicit HeadlessContext(SoftwareDisplay display);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    /// Returns false if the display has no OpenGL 4.5.
    bool open(void* display, bool debug);
    void close();

    /// An EGLDisplay, or on Windows the device context of a hidden window.
    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace lacquer::gl
