#include "core/image/codecs.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <algorithm>

namespace lacquer::codecs {
namespace {

constexpr std::array<const char*, 4> channel_names{"R", "G", "B", "A"};

Size size_of(const Imath::Box2i& window) {
    const std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
    const std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
    check_image_size(width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// A renderer may keep the picture in a layer, as in "ViewLayer.Combined.R".
std::optional<std::string> find_color_layer(const Imf::ChannelList& channels) {
    std::set<std::string> layers;
    channels.layers(layers);
    Names prefixes{""};
    for (const std::string& layer : layers)
        prefixes.insert(layer.ends_with("Combined") ? prefixes.begin() + 1 : prefixes.end(), layer + ".");
    const auto found = std::ranges::find_if(prefixes, [&](const std::string& prefix) {
        return channels.findChannel(prefix + "R") || channels.findChannel(prefix + "G") ||
               channels.findChannel(prefix + "B");
    });
    return found == prefixes.end() ? std::nullopt : std::optional(*found);
}

/// The data window's pixels, top row first.
std::vector<Rgba> read_channels(Imf::InputFile& file, const Names& names) {
    const Imath::Box2i window = file.header().dataWindow();
    std::vector<Rgba> pixels(size_of(window).area());
    Imf::FrameBuffer buffer;
    for (std::size_t i = 0; i < names.size(); ++i)
        buffer.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &pixels[0][i], window, sizeof(Rgba),
                                                 sizeof(Rgba) * size_of(window).width, 1, 1, i == 3 ? 1 : 0));
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
    return pixels;
}

/// Luminance with subsampled chroma, which only the library's RGBA interface puts together.
std::vector<Rgba> read_luminance_chroma(Imf::IStream& stream) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    const Size size = size_of(window);
    std::vector<Imf::Rgba> halves(size.area());
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, size.width);
    file.readPixels(window.min.y, window.max.y);
    std::vector<Rgba> pixels(halves.size());
    std::ranges::transform(halves, pixels.begin(), [](const Imf::Rgba& c) { return Rgba{c.r, c.g, c.b, c.a}; });
    return pixels;
}

std::vector<Rgba> read_pixels(Imf::InputFile& file, Imf::IStream& stream) {
    const Imf::ChannelList& channels = file.header().channels();
    if (const auto layer = find_color_layer(channels))
        return read_channels(file, {*layer + "R", *layer + "G", *layer + "B", *layer + "A"});
    if (channels.findChannel("RY"))
        return read_luminance_chroma(stream);
    std::vector<Rgba> pixels =
        read_channels(file, {channels.findChannel("Y") ? "Y" : channels.begin().name(), "G", "B", "A"});
    for (Rgba& pixel : pixels)
        pixel[1] = pixel[2] = pixel[0];
    return pixels;
}

bool holds_only_halves(const Imf::ChannelList& channels) {
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        if (channel.channel().type != Imf::HALF)
            return false;
    return true;
}

} // namespace

Image decode_exr(std::string_view bytes) try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::InputFile file(stream);
    const Imath::Box2i display = file.header().displayWindow();
    const Imath::Box2i data = file.header().dataWindow();
    const Size size = size_of(display);
    const int data_width = size_of(data).width;
    const std::vector<Rgba> pixels = read_pixels(file, stream);

    // Dividing by alpha gives values that halves cannot hold.
    const bool halves = holds_only_halves(file.header().channels());
    const bool opaque = std::ranges::all_of(pixels, [](const Rgba& pixel) { return pixel[3] == 1; });
    Image image(size, halves && opaque ? Precision::half : Precision::full);
    image.stored_as = halves ? SampleType::half : SampleType::full;
    for (int y = std::max(data.min.y, display.min.y); y <= std::min(data.max.y, display.max.y); ++y)
        for (int x = std::max(data.min.x, display.min.x); x <= std::min(data.max.x, display.max.x); ++x)
            image.set(x - display.min.x, display.max.y - y,
                      pixels[static_cast<std::size_t>(y - data.min.y) * data_width + (x - data.min.x)]);
    return image;
} catch (const Iex::BaseExc& error) {
    throw Error("not a whole EXR file: {}", error.what());
}

std::string encode_exr(const Image& image, SampleType samples) {
    const auto [width, height] = image.size();
    const bool halves = samples != SampleType::full;
    const float largest = halves ? largest_half : std::numeric_limits<float>::max();
    Image top_down(image.size(), halves ? Precision::half : Precision::full);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            Rgba color = image.at(x, y);
            for (int i = 0; i < 3; ++i)
                color[i] = std::clamp(color[i] * color[3], -largest, largest);
            top_down.set(x, height - 1 - y, color);
        }
    }

    const Imf::PixelType type = halves ? Imf::HALF : Imf::FLOAT;
    const std::size_t sample_bytes = halves ? 2 : 4;
    const std::size_t channels = image.is_opaque() ? 3 : 4;
    Imf::Header header(width, height);
    Imf::FrameBuffer buffer;
    for (std::size_t i = 0; i < channels; ++i) {
        header.channels().insert(channel_names[i], Imf::Channel(type));
        buffer.insert(channel_names[i], Imf::Slice(type, static_cast<char*>(top_down.data()) + i * sample_bytes,
                                                   4 * sample_bytes, 4 * sample_bytes * width));
    }
    Imf::StdOSStream stream;
    {
        // The file is completed as it closes.
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(buffer);
        file.writePixels(height);
    }
    return stream.str();
}

} // namespace lacquer::codecs
