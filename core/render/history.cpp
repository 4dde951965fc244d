#include "core/render/history.h"

namespace lacquer {

const gl::Target* History::previous(const std::string& key) const {
    const auto found = previous_.find(key);
    return found == previous_.end() ? nullptr : found->second.get();
}

void History::store(const std::string& key, gl::Lease picture) {
    current_[key] = std::move(picture);
}

void History::advance() {
    previous_ = std::exchange(current_, {});
}

} // namespace lacquer
