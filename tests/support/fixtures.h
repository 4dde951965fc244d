#pragma once

#include "core/base/json_reader.h"
#include "core/effect/library.h"
#include "core/image/lut.h"
#include "core/stack/preset.h"

#include <random>

namespace lacquer::test {

/// A new folder, removed with all in it at the end of the test.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view text) const;

private:
    fs::path path_;
};

std::string read_text(const fs::path& file);
JsonNode read_json(const fs::path& file);

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double real(double least = 0, double most = 1) { return std::uniform_real_distribution(least, most)(engine_); }
    int whole(int least, int most) { return std::uniform_int_distribution(least, most)(engine_); }
    bool chance(double probability = 0.5) { return real() < probability; }

    template <class List>
    const auto& pick(const List& list) {
        return list[whole(0, static_cast<int>(list.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

Effect custom_effect(const std::string& name, const std::string& manifest, std::map<std::string, std::string> shaders);

/// The built-in effects, with test:gain, test:lift and test:invert, which are per-pixel, and test:types, which has a
/// parameter of every type.
const EffectLibrary& library();

/// Throws if the text has a fault.
Preset parse_preset(std::string_view json, const EffectLibrary& effects = library());
/// One global volume with these overrides.
Preset look(std::string_view overrides, const EffectLibrary& effects = library());
Preset random_preset(Random& random);

std::string all_messages(const Diagnostics& diagnostics);

/// Gradients, hard edges and noise, from 8-bit codes. With `alpha`, it has soft parts and holes that hide green.
Image test_picture(Size size, unsigned seed = 1, bool alpha = false);
Image filled(Size size, const Rgba& color, Precision precision = Precision::half);
/// In full precision.
Image painted(Size size, const std::function<Rgba(int x, int y)>& color_at);
/// The text of a .cube file that samples the function.
std::string cube_text(int side, const std::function<Rgb(Rgb)>& function = std::identity());

struct Difference {
    int largest = 0;
    double share_within_2 = 1;
};

/// In 8-bit sRGB codes. Colour under alpha 0 does not count.
Difference compare(const Image& a, const Image& b);

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs the built program. `environment` holds words such as "NAME=value".
Outcome run_lacquer(const Names& arguments, const Names& environment = {});

/// LACQUER_TEST_DATA. Without it, prints the line that makes ctest count the test as skipped.
std::optional<fs::path> real_data();

} // namespace lacquer::test
