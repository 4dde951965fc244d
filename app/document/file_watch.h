#pragma once

#include "core/base/files.h"
#include "core/base/platform.h"

#include <optional>

namespace lacquer::document {

/// Detects changes to a file by polling. Polling works on every system, on network shares and for saves by rename.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(fs::path file) : file_(std::move(file)), known_(read_stamp()), last_seen_(known_) {}

    /// Returns true once per change, after the file has stayed the same for two polls and so is probably fully written.
    bool poll() {
        const Stamp now = read_stamp();
        const bool settled_change = now != known_ && now == last_seen_;
        last_seen_ = now;
        if (settled_change)
            known_ = now;
        return settled_change;
    }

    [[nodiscard]] bool exists() const { return known_.has_value(); }

private:
    using Stamp = std::optional<std::pair<std::int64_t, std::uintmax_t>>;

    [[nodiscard]] Stamp read_stamp() const {
        std::error_code ignored;
        const std::optional<std::int64_t> time = platform::write_time(file_);
        return time ? std::pair(*time, fs::file_size(file_, ignored)) : Stamp();
    }

    fs::path file_;
    Stamp known_;
    Stamp last_seen_;
};

} // namespace lacquer::document
