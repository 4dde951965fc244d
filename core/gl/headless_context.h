#pragma once

namespace lacquer::gl {

/// A GL 4.5 context with no window, current on this thread for as long as it lives. It prefers a GPU to software.
class HeadlessContext {
public:
    /// Throws an Error that says what was found if no device has 4.5.
    explicit HeadlessContext(bool debug = false);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    void close();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace lacquer::gl
