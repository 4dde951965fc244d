#pragma once

#include "core/gl/headless_context.h"
#include "core/render/renderer.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

namespace lacquer::test {

struct Variant {
    std::string name;
    RenderPath path;
    bool as_gpu;
};

/// The three paths, with `tuned` as a GPU and as a software renderer would choose it: every kernel is tested on
/// whichever this machine has.
const std::vector<Variant>& variants();

/// A context whose debug output fails the test. With no context, the test fails too.
class Gpu {
public:
    Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    [[nodiscard]] FramePlan plan(const Preset& preset, const FrameInfo& frame, const Variant& variant) const;

    /// The targets that it draws on have held NaN before, so a pixel that is left unwritten shows.
    Image render(const Image& input, const Preset& preset, const Variant& variant = variants()[0], double time = 0);

    /// For a test that causes messages on purpose.
    void forget_messages() { messages_.clear(); }

private:
    gl::HeadlessContext context_{true};
    std::string messages_;

public:
    EffectLibrary effects = library();
    Renderer renderer;
    gl::TargetPool pool;
    /// In metres. If set, render() gives it to its picture.
    std::optional<Image> depth_map;
    /// If set, render() fuses it into every pass.
    std::optional<Stage> probe;
};

Image dot_on_black(Size size, float brightness = 1);
/// The standard deviation of red about the middle column, in pixels.
double spread_of(const Image& image);
bool is_finite(const Image& image);

} // namespace lacquer::test
