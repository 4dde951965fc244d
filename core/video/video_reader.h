#pragma once

#include "core/base/diagnostics.h"
#include "core/base/platform.h"
#include "core/image/image.h"
#include "core/video/video_info.h"

namespace lacquer {

/// A video's frames, one after another and at an even rate. Their codes are taken to be sRGB.
class VideoReader {
public:
    /// `exact` decodes from the start. `quick` seeks, and may be a frame out where the rate varies.
    enum class Seek { exact, quick };

    VideoReader(VideoInfo video, int first_frame, Seek seek);

    /// Empty at the end, where what ffmpeg complained of is noted.
    std::optional<Image> next(Diagnostics& diagnostics);
    /// The number of the frame that next() gives.
    [[nodiscard]] int position() const { return position_; }

private:
    VideoInfo video_;
    int position_;
    platform::Process process_;
    bool ended_ = false;
};

/// Gives a video's frames in any order, and those that follow each other quickly.
class VideoScrubber {
public:
    explicit VideoScrubber(VideoInfo video) : video_(std::move(video)) {}

    [[nodiscard]] const VideoInfo& video() const { return video_; }
    /// Empty past the end.
    std::optional<Image> frame(int number, Diagnostics& diagnostics);

private:
    VideoInfo video_;
    std::optional<VideoReader> reader_;
};

} // namespace lacquer
