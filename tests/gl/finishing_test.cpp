#include "core/base/srgb.h"
#include "core/image/srgb_pixels.h"
#include "tests/gl/set.h"
#include "tests/support/urp_formulas.h"

namespace lacquer::test {
namespace {

Rgba grey(double level) {
    const auto value = static_cast<float>(level);
    return {value, value, value, 1};
}

} // namespace

TEST_CASE_METHOD(Gpu, "a Gaussian blur of any radius has the Gaussian's edge") {
    for (const double radius : {0.8, 3.0, 4.99, 5.0, 13.0, 70.0}) {
        INFO(radius);
        const Image edge = painted({700, 2}, [](int x, int) { return grey(x < 349 ? 0 : 1); });
        const Image soft =
            render(edge, look(fmt::format(R"("gaussian_blur": {{"intensity": 1, "radius": {}}})", radius)));
        for (int x = 0; x < 700; ++x)
            REQUIRE(soft.at(x, 0)[0] ==
                    Approx(0.5 * std::erfc((348.5 - x) / radius / std::sqrt(2))).margin(radius < 1 ? 0.02 : 0.004));
    }
}

TEST_CASE_METHOD(Gpu, "blur and line widths hold from 540 to 2160 rows") {
    // A strip of a picture: a dark bar, 40 pixels wide at 1080 rows, that stands before a bright wall.
    const auto measure = [&](const std::string& overrides, double scale) {
        const Size size{static_cast<int>(512 * scale), static_cast<int>(320 * scale)};
        const auto is_bar = [&](int x) { return std::abs(x + 0.5 - 256 * scale) < 20 * scale; };
        const Image input = painted(size, [&](int x, int) { return grey(is_bar(x) ? 0.9 : 0.2); });
        depth_map = painted(size, [&](int x, int) { return grey(is_bar(x) ? 2 : 9); });
        Preset preset = look(overrides);
        preset.reference_height = 320;
        const Image result = render(input, preset);
        double changed = 0;
        for (int x = 0; x < size.width; ++x)
            changed += std::abs(result.at(x, size.height / 2)[1] - input.at(x, 0)[1]);
        return changed / scale;
    };
    for (const char* overrides :
         {R"("gaussian_blur": {"intensity": 1, "radius": 9})", R"("bloom": {"intensity": 1, "threshold": 0.7})",
          R"("outline": {"intensity": 1, "width": 12})",
          R"("depth_of_field": {"mode": "bokeh", "focal_length": 200, "aperture": 1})",
          R"("xdog": {"intensity": 1, "width": 4, "shading": 0, "keep_color": 1})"}) {
        INFO(overrides);
        const double small = measure(overrides, 0.5);
        CHECK(small > 0.5);
        CHECK(small == Approx(measure(overrides, 2)).epsilon(0.1));
    }
}

TEST_CASE_METHOD(Gpu, "dither keeps the mean of a dark ramp within half a code") {
    const Image ramp = painted({200, 256}, [](int x, int) { return grey(0.02 * x / 199); });
    const std::vector<std::uint8_t> codes = to_srgb8(render(ramp, look(R"("dither": {"intensity": 1})")));
    for (int x = 0; x < 200; ++x) {
        double mean = 0;
        for (int y = 0; y < 256; ++y)
            mean += codes[4 * static_cast<std::size_t>(200 * y + x)] / 256.0;
        // Plain rounding is up to half a code off, so the margin is tighter than that.
        REQUIRE(mean == Approx(255 * linear_to_srgb(0.02 * x / 199)).margin(x == 0 ? 0 : 0.1));
    }
}

TEST_CASE_METHOD(Gpu, "grain is as strong, and as new, at any time") {
    const Preset preset = look(R"("film_grain": {"intensity": 0.5, "type": "medium3", "response": 0.8})");
    const Image flat = filled({128, 128}, grey(0.25));
    for (const double time : {0.0, 3600.0, 1e6}) {
        const Image now = render(flat, preset, variants()[0], time);
        const Image next = render(flat, preset, variants()[0], time + 1.0 / 24);
        double variance = 0;
        double covariance = 0;
        for (int i = 0; i < 128 * 128; ++i) {
            const double noise = now.at(i % 128, i / 128)[0] - 0.25;
            variance += noise * noise / (128 * 128);
            covariance += noise * (next.at(i % 128, i / 128)[0] - 0.25) / (128 * 128);
        }
        CHECK(std::sqrt(variance) == Approx(0.25 * 4 * 0.5 * 0.1 * (1 - 0.8 * 0.5)).epsilon(0.05));
        CHECK(std::abs(covariance / variance) < 0.06);
    }
}

TEST_CASE_METHOD(Gpu, "FXAA brings a stair nearer to its true line") {
    const auto cover = [](int x, int y) { return std::clamp(y + 1 - (10 + (x + 0.5) / 8), 0.0, 1.0); };
    for (const bool upright : {false, true}) {
        const Image truth = painted({64, 64}, [&](int x, int y) { return grey(upright ? cover(y, x) : cover(x, y)); });
        const Image stair = painted({64, 64}, [&](int x, int y) { return grey(std::round(truth.at(x, y)[0])); });
        const auto error = [&](const Image& image) {
            double sum = 0;
            for (int i = 0; i < 64 * 64; ++i)
                sum += std::abs(image.at(i % 64, i / 64)[0] - truth.at(i % 64, i / 64)[0]);
            return sum;
        };
        CHECK(error(render(stair, look(R"("fxaa": {"intensity": 1})"))) < 0.4 * error(stair));
    }
}

TEST_CASE_METHOD(Gpu, "adaptive sharpening follows its formula") {
    const Image input = test_picture({40, 30});
    const Image expected = urp::shaded(input.size(), [&](glm::dvec2 uv) {
        const auto at = [&](int i) {
            return urp::sample(input, uv + glm::dvec2(i % 3 - 1, i / 3 - 1) / glm::dvec2(40, 30));
        };
        const auto both = [&](auto pick) {
            const urp::Color cross = pick(pick(pick(at(1), at(3)), pick(at(5), at(7))), at(4));
            return cross + pick(cross, pick(pick(at(0), at(2)), pick(at(6), at(8))));
        };
        const urp::Color low = both([](urp::Color a, urp::Color b) { return glm::min(a, b); });
        const urp::Color high = both([](urp::Color a, urp::Color b) { return glm::max(a, b); });
        const urp::Color weight = -glm::sqrt(glm::clamp(glm::min(low, 2.0 - high) / high, 0.0, 1.0)) / 6.5;
        return (at(4) + weight * (at(1) + at(3) + at(5) + at(7))) / (1.0 + 4.0 * weight);
    });
    CHECK(compare(render(input, look(R"("cas": {"intensity": 1, "sharpness": 0.5})")), expected).largest <= 1);
}

TEST_CASE_METHOD(Set, "fog is exponential in depth and in height, with no bands over a kilometre") {
    const int positions = file.add_floats({-9, -1, -1, 9, -1, -1, -9, 1, -1001, 9, 1, -1001}, 3);
    file.add_object(fmt::format(R"("mode": 5, "attributes": {{"POSITION": {}}})", positions), unlit({0, 0, 0}));
    shot.viewpoint.free->lens.orthographic_height = 2;
    shot.size = {4, 1024};
    shot.precision = Precision::full;
    const Image image =
        shoot({"fog.intensity=1", "fog.color=1,1,1", "fog.density=0.002", "fog.start=1", "fog.height_falloff=0.5"});
    CHECK(count_pixels(image, [](int, int y, glm::vec3 c) {
              const double height = (y + 0.5) / 512 - 1;
              return std::abs(c.r - 1 + std::exp(-0.002 * std::exp(-0.5 * height) * (y + 0.5) / 1.024)) > 2e-4;
          }) == 0);
    for (const char* effect : {"ambient_occlusion.intensity=1", "outline.intensity=1"})
        CHECK(compare(shoot({effect, "fog.intensity=1", "fog.density=0.002", "scene.anti_aliasing=false"}),
                      shoot({"fog.intensity=1", "fog.density=0.002", "scene.anti_aliasing=false"}))
                  .largest <= 1);
}

TEST_CASE_METHOD(Set, "outline and occlusion mark a cube, and not ground seen at five degrees") {
    file.add_quad({0, 0, 0}, {100, 100}, unlit({0.5, 0.5, 0.5}), lying_flat);
    file.add_cube({-1, 0.25, 6}, 0.25F, unlit({0.2, 0.2, 0.2}));
    shot = {.viewpoint = {.eye = Vec3{0, 0.875, 10}, .look = Vec3{0, 0, 0}}, .size = {200, 150}};
    const Image plain = shoot();
    const auto is_by_cube = [&](int x, int y, int reach) {
        return count_pixels(plain, [&](int u, int v, glm::vec3 c) {
                   return c.r < 0.3 && std::abs(u - x) <= reach && std::abs(v - y) <= reach;
               }) > 0;
    };
    const Image inked = shoot({"outline.intensity=1", "outline.color=1,0,0", "outline.width=1"});
    const auto is_ink = [](glm::vec3 c) { return c.r > c.g + 0.05; };
    CHECK(count_pixels(inked, [&](int, int y, glm::vec3 c) { return is_ink(c) && std::abs(y - 89) <= 2; }) >= 200);
    CHECK(count_pixels(inked, [&](int, int y, glm::vec3 c) { return is_ink(c) && y < 86; }) > 150);
    CHECK(count_pixels(inked, [&](int x, int y, glm::vec3 c) {
              return is_ink(c) && std::abs(y - 89) > 2 && !is_by_cube(x, y, 3);
          }) == 0);

    const Image shaded = shoot({"ambient_occlusion.intensity=1", "ambient_occlusion.radius=0.3"});
    const auto is_shaded = [&](int x, int y, glm::vec3 c) { return c.r < 0.95F * plain.at(x, y)[0]; };
    CHECK(count_pixels(shaded, is_shaded) > 100);
    CHECK(count_pixels(shaded,
                       [&](int x, int y, glm::vec3 c) { return is_shaded(x, y, c) && !is_by_cube(x, y, 16); }) == 0);
}

TEST_CASE_METHOD(Gpu, "light shafts run away from the light") {
    const Image spot = painted({64, 64}, [](int x, int y) { return grey(std::hypot(x - 32, y - 48) < 4 ? 4 : 0); });
    const Image rays = render(spot, look(R"("light_shafts": {"intensity": 1, "center": [0.5, 1]})"));
    CHECK(rays.at(32, 30)[0] > 0.1);
    CHECK(rays.at(32, 58)[0] == 0);
    CHECK(rays.at(12, 48)[0] == 0);
}

} // namespace lacquer::test
