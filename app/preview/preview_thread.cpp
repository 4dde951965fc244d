#include "app/preview/preview_thread.h"

#include <algorithm>

namespace lacquer::preview {

/// Takes one step at a time toward the wishes, so that newer ones are heard between steps.
class PreviewThread::Worker {
public:
    Worker(PreviewThread& owner, const EffectLibrary& library) : owner_(owner), previewer_(library) {}

    /// False if there was nothing left to do.
    bool step(const Wishes& wishes, const std::stop_token& stop) {
        const Results done = owner_.results();
        if (wishes.sounding && wishes.views[edited_slot] && !done.depth) {
            const double depth = previewer_.depth_at(*wishes.views[edited_slot], *wishes.sounding);
            owner_.publish([&](Results& results) {
                if (owner_.wishes_.sounding == wishes.sounding)
                    results.depth = depth;
            });
            return true;
        }
        for (const Slot slot : {edited_slot, snapshot_slot, original_slot})
            if (catch_up(slot, wishes, done))
                return true;
        if (measure(wishes, done))
            return true;
        if (wishes.hurried)
            return false;
        const auto sharpen = [&](Slot slot) {
            const bool is_draft =
                wishes.views[slot] && wishes.views[slot] != failed_[slot] && done.pictures[slot]->level > 0;
            if (is_draft)
                attempt(slot, *wishes.views[slot], [&] { return refine(*wishes.views[slot], stop); });
            return is_draft;
        };
        return sharpen(edited_slot) || sharpen(snapshot_slot) || add_thumbnail(wishes, done) || sharpen(original_slot);
    }

    /// For when there is nothing else to do. False if there is none of this either.
    bool prepare(const Wishes& wishes, const std::stop_token& stop) {
        const std::optional<View>& view = wishes.views[edited_slot];
        return view && !wishes.hurried && view != failed_[edited_slot] && previewer_.prepare(*view, hurried_ms, stop);
    }

private:
    static constexpr double hurried_ms = 60;

    /// Gets something on the screen quickly: the full picture if that is cheap, else a draft.
    bool catch_up(Slot slot, const Wishes& wishes, const Results& done) {
        constexpr double patient_ms = 250;
        const std::optional<View>& view = wishes.views[slot];
        const std::optional<Rendering>& last = done.pictures[slot];
        if (!view || view == failed_[slot] || (!failed_[slot] && last && last->view == *view))
            return false;
        attempt(slot, *view, [&] {
            if (last && previewer_.looks_the_same(last->view, *view)) {
                Rendering same = *last;
                same.view = *view;
                same.warnings = previewer_.warnings_for(*view);
                return same;
            }
            return previewer_.render(*view, previewer_.level_within(*view, wishes.hurried ? hurried_ms : patient_ms));
        });
        return true;
    }

    Rendering refine(const View& view, const std::stop_token& stop) {
        // Each report redraws the window, which on a software renderer takes time from the picture.
        constexpr auto report_interval = std::chrono::milliseconds(200);
        auto last_report = std::chrono::steady_clock::now();
        return previewer_.render(view, 0, stop, [&](double fraction) {
            if (const auto now = std::chrono::steady_clock::now(); now - last_report > report_interval) {
                last_report = now;
                owner_.publish([&](Results& results) { results.progress = fraction; });
            }
        });
    }

    void attempt(Slot slot, const View& view, const std::function<Rendering()>& render) {
        std::optional<Rendering> rendering;
        std::string fault;
        try {
            rendering = render();
        } catch (const Cancelled&) {
            // The wishes have moved on, and the next step follows them.
        } catch (const std::exception& error) {
            fault = error.what();
        }
        failed_[slot] = fault.empty() ? std::nullopt : std::optional(view);
        owner_.publish([&](Results& results) {
            results.progress.reset();
            if (slot == edited_slot)
                results.fault = fault;
            if (rendering)
                results.pictures[slot] = std::move(rendering);
        });
    }

    bool measure(const Wishes& wishes, const Results& done) {
        if (!wishes.scopes || !done.pictures[*wishes.scopes] || done.pictures[*wishes.scopes]->picture == measured_)
            return false;
        measured_ = done.pictures[*wishes.scopes]->picture;
        const auto scopes = std::make_shared<Scopes>(previewer_.measure(*measured_));
        glFinish();
        owner_.publish([&](Results& results) { results.scopes = scopes; });
        return true;
    }

    bool add_thumbnail(const Wishes& wishes, const Results& done) {
        const auto missing = std::ranges::find_if(wishes.thumbnails, [&](const View& view) {
            return std::ranges::find(done.thumbnails, view, &Rendering::view) == done.thumbnails.end();
        });
        if (missing == wishes.thumbnails.end())
            return false;
        // A look that fails has no thumbnail. Trying it shows why.
        Rendering thumbnail{.view = *missing};
        Diagnostics().attempt([&] { thumbnail = previewer_.render(*missing, missing->level_sizes().size() - 1); });
        owner_.publish([&](Results& results) {
            // Another look's picture from an earlier camera stays until its own turn.
            std::erase_if(results.thumbnails, [&](const Rendering& old) {
                return old.view.look == missing->look ||
                       std::ranges::count(wishes.thumbnails, old.view.look, &View::look) == 0;
            });
            results.thumbnails.push_back(std::move(thumbnail));
        });
        return true;
    }

    PreviewThread& owner_;
    Previewer previewer_;
    /// Views that are not tried again.
    std::array<std::optional<View>, slot_count> failed_;
    std::shared_ptr<const DisplayPicture> measured_;
};

PreviewThread::PreviewThread(const EffectLibrary& library, const WithContext& with_context,
                             std::function<void()> on_change)
    : on_change_(std::move(on_change)), thread_([this, &library, with_context](const std::stop_token& quit) {
          with_context([&] { serve(library, quit); });
      }) {}

PreviewThread::~PreviewThread() {
    thread_.request_stop();
    const std::scoped_lock lock(mutex_);
    slow_work_.request_stop();
}

void PreviewThread::wish(const Wishes& wishes) {
    const std::scoped_lock lock(mutex_);
    if (wishes == wishes_)
        return;
    if (wishes.views != wishes_.views)
        slow_work_.request_stop();
    if (wishes.sounding != wishes_.sounding)
        results_.depth.reset();
    wishes_ = wishes;
    results_.settled = false;
    wishes_changed_.notify_one();
}

Results PreviewThread::results() const {
    const std::scoped_lock lock(mutex_);
    return results_;
}

void PreviewThread::serve(const EffectLibrary& library, const std::stop_token& quit) {
    std::optional<Worker> worker;
    while (true) {
        std::unique_lock lock(mutex_);
        wishes_changed_.wait(lock, quit, [&] { return !results_.settled; });
        if (quit.stop_requested())
            return;
        const Wishes wishes = wishes_;
        slow_work_ = {};
        const std::stop_token stop = slow_work_.get_token();
        lock.unlock();

        try {
            if (!worker)
                worker.emplace(*this, library);
            if (worker->step(wishes, stop))
                continue;
            publish([&](Results& results) { results.settled = wishes == wishes_; });
            // After a pause, since a compile cannot be cut short for the next of a run of edits.
            lock.lock();
            wishes_changed_.wait_for(lock, quit, std::chrono::milliseconds(300), [&] { return !results_.settled; });
            lock.unlock();
            while (!quit.stop_requested() && results().settled && worker->prepare(wishes, stop))
                continue;
        } catch (const std::exception& error) {
            publish([&](Results& results) {
                results.fault = error.what();
                results.settled = true;
            });
        }
    }
}

void PreviewThread::publish(const std::function<void(Results&)>& change) {
    {
        const std::scoped_lock lock(mutex_);
        change(results_);
    }
    on_change_();
}

} // namespace lacquer::preview
