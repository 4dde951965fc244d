#include "core/embed/embedded_look.h"
#include "core/embed/host_state.h"

#include <lacquer/lacquer.h>

#include <algorithm>

namespace lacquer {

class Look::Engine : public EmbeddedLook {
public:
    using EmbeddedLook::EmbeddedLook;
};

Look::Look(const std::string& preset, Loader loader) {
    gl::load_functions(loader);
    const HostState host(0);
    engine_ = std::make_unique<Engine>(preset);
}

Look::Look(Look&& other) noexcept = default;
Look& Look::operator=(Look&& other) noexcept = default;
Look::~Look() = default;

void Look::set_weight(const std::string& volume, double weight) {
    engine_->set_weight(volume, weight);
}

void Look::fire(const std::string& event, double time) {
    engine_->fire(event, time);
}

void Look::set(const std::string& param, double number) {
    set(param, std::vector{number});
}

void Look::set(const std::string& param, const std::vector<double>& numbers) {
    engine_->set(param, numbers);
}

void Look::set_text(const std::string& param, const std::string& text) {
    engine_->set_text(param, text);
}

void Look::unset(const std::string& param) {
    engine_->unset(param);
}

void Look::run(Point first, Point last, const Frame& frame) {
    LacquerFrame whole{.color = frame.color, .depth = frame.depth, .time = frame.time};
    std::ranges::copy(frame.projection, whole.projection);
    std::ranges::copy(frame.camera, whole.camera);
    engine_->run(static_cast<InjectionPoint>(first), static_cast<InjectionPoint>(last), whole);
}

const std::vector<std::string>& Look::warnings() const {
    return engine_->warnings();
}

} // namespace lacquer
