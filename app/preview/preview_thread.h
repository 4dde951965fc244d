#pragma once

#include "app/preview/previewer.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace lacquer::preview {

/// Runs its argument with a GL context current that shares the window's textures.
using WithContext = std::function<void(const std::function<void()>&)>;

/// The pictures that the viewport can show.
enum Slot : std::size_t { edited_slot, snapshot_slot, original_slot, slot_count };

struct Wishes {
    std::array<std::optional<View>, slot_count> views;
    std::vector<View> thumbnails;
    /// The slot that the scopes measure, if they are open.
    std::optional<Slot> scopes;
    /// A drag or playback is under way, so a quick draft is worth more than a slow full picture.
    bool hurried = false;
    /// A place in the edited view, in uv, whose depth is wanted.
    std::optional<std::array<double, 2>> sounding;

    bool operator==(const Wishes&) const = default;
};

struct Results {
    /// Each slot's latest picture, which may be of an earlier wish.
    std::array<std::optional<Rendering>, slot_count> pictures;
    std::vector<Rendering> thumbnails;
    std::shared_ptr<const Scopes> scopes;
    /// The depth at the wished place. It goes when the wish does.
    std::optional<double> depth;
    /// Why the edited look cannot be rendered. Its last good picture stays.
    std::string fault;
    /// How far a slow picture has come.
    std::optional<double> progress;
    /// Every wish is met.
    bool settled = true;
};

/// Renders away from the interface, so that the controls stay fluid however slow a frame is. It works toward the
/// latest wishes, most urgent first, and drops slow work that they have overtaken.
class PreviewThread {
public:
    /// `on_change` is called from the thread when results() has news.
    PreviewThread(const EffectLibrary& library, const WithContext& with_context, std::function<void()> on_change);
    PreviewThread(const PreviewThread&) = delete;
    PreviewThread& operator=(const PreviewThread&) = delete;
    ~PreviewThread();

    void wish(const Wishes& wishes);
    [[nodiscard]] Results results() const;

private:
    class Worker;

    void serve(const EffectLibrary& library, const std::stop_token& quit);
    void publish(const std::function<void(Results&)>& change);

    std::function<void()> on_change_;
    mutable std::mutex mutex_;
    std::condition_variable_any wishes_changed_;
    Wishes wishes_;
    Results results_;
    std::stop_source slow_work_;
    std::jthread thread_;
};

} // namespace lacquer::preview
