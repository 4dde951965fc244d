#pragma once

#include "app/editor/shell/desktop.h"
#include "core/base/diagnostics.h"
#include "core/base/files.h"
#include "core/base/text.h"

#include <deque>
#include <functional>
#include <optional>

namespace lacquer::editor {

struct Answer {
    std::string label;
    std::function<void()> action;
};

/// A modal question. Enter chooses the first answer and Escape the last.
struct Question {
    std::string title;
    std::string text;
    std::vector<Answer> answers;
    /// True for a long report, which gets a wider dialog and a copy button.
    bool is_report = false;
};

/// The editor's pending questions and messages, stored as data for the panels to show.
struct Prompts {
    std::deque<Question> questions;
    /// The request that the built-in file dialog is showing.
    std::optional<FileRequest> file_request;
    /// Warnings and errors, which stay until they are dismissed.
    std::vector<Diagnostic> notices;
    /// The status line's text, which describes the last successful action.
    std::string status;

    void notify(Severity severity, const std::string& message) {
        std::erase_if(notices, [&](const Diagnostic& old) { return old.message == message; });
        notices.push_back({severity, message});
    }

    /// Combines all the diagnostics into one notice.
    void notify(const Diagnostics& diagnostics) {
        if (!diagnostics.all().empty())
            notify(diagnostics.has_at_least(Severity::error) ? Severity::error : Severity::warning,
                   diagnostics.messages_at_least(Severity::warning));
    }

    /// Runs `step` and turns an exception into a notice. Returns false if it threw.
    bool attempt(const std::function<void()>& step) {
        try {
            step();
            return true;
        } catch (const std::exception& error) {
            notify(Severity::error, error.what());
            return false;
        }
    }
};

} // namespace lacquer::editor
