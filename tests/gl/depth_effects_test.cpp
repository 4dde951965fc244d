#include "tests/gl/scene_fixture.h"

namespace lacquer::test {

TEST_CASE_METHOD(SceneFixture, "fog is exponential in depth and height with no banding over a kilometre") {
    const int positions = file.add_floats({-9, -1, -1, 9, -1, -1, -9, 1, -1001, 9, 1, -1001}, 3);
    file.add_object(fmt::format(R"("mode": 5, "attributes": {{"POSITION": {}}})", positions), unlit({0, 0, 0}));
    shot.viewpoint.free->lens.orthographic_height = 2;
    shot.size = {4, 1024};
    shot.precision = Precision::full;
    const Image image = render_shot(
        {"fog.intensity=1", "fog.color=1,1,1", "fog.density=0.002", "fog.start=1", "fog.height_falloff=0.5"});
    CHECK(count_pixels(image, [](int, int y, glm::vec3 c) {
              const double height = (y + 0.5) / 512 - 1;
              return std::abs(c.r - 1 + std::exp(-0.002 * std::exp(-0.5 * height) * (y + 0.5) / 1.024)) > 2e-4;
          }) == 0);
}

TEST_CASE_METHOD(SceneFixture, "no effect that reads depth shows banding on a kilometre-long grey slope") {
    const int positions = file.add_floats({-9, -1, -1, 9, -1, -1, -9, 1, -1001, 9, 1, -1001}, 3);
    file.add_object(fmt::format(R"("mode": 5, "attributes": {{"POSITION": {}}})", positions), unlit({0.5, 0.5, 0.5}));
    shot.viewpoint.free->lens.orthographic_height = 2;
    shot.size = {16, 1024};
    for (const char* overrides :
         {R"("ambient_occlusion": {"intensity": 1})", R"("outline": {"intensity": 1})", R"("atmos": {"intensity": 1})",
          R"("depth_of_field": {"mode": "bokeh"})",
          R"("color_adjustments": {"post_exposure": -2, "mask": {"depth": [0, 1], "depth_softness": 1000}})"}) {
        INFO(overrides);
        preset = look(overrides);
        const Image image = render_shot({"scene.anti_aliasing=false"});
        CHECK(count_pixels(image, [&](int x, int y, glm::vec3 c) {
                  return y > 8 && y < 1016 && std::abs(c.g - image.at(x, y - 1)[1]) > 0.002;
              }) == 0);
        CHECK(color_at(image, 8, 1000).g > 0.2);
    }
}

TEST_CASE_METHOD(SceneFixture, "outline and occlusion affect a cube but not ground seen at five degrees") {
    file.add_quad({0, 0, 0}, {100, 100}, unlit({0.5, 0.5, 0.5}), lying_flat);
    file.add_cube({-1, 0.25, 6}, 0.25F, unlit({0.2, 0.2, 0.2}));
    shot = {.viewpoint = {.eye = Vec3{0, 0.875, 10}, .look = Vec3{0, 0, 0}}, .size = {200, 150}};
    const Image plain = render_shot();
    const auto is_near_cube = [&](int x, int y, int reach) {
        return count_pixels(plain, [&](int u, int v, glm::vec3 c) {
                   return c.r < 0.3 && std::abs(u - x) <= reach && std::abs(v - y) <= reach;
               }) > 0;
    };
    const Image inked = render_shot({"outline.intensity=1", "outline.color=1,0,0", "outline.width=1"});
    const auto is_ink = [](glm::vec3 c) { return c.r > c.g + 0.05; };
    CHECK(count_pixels(inked, [&](int, int y, glm::vec3 c) { return is_ink(c) && std::abs(y - 89) <= 2; }) >= 200);
    CHECK(count_pixels(inked, [&](int, int y, glm::vec3 c) { return is_ink(c) && y < 86; }) > 150);
    CHECK(count_pixels(inked, [&](int x, int y, glm::vec3 c) {
              return is_ink(c) && std::abs(y - 89) > 2 && !is_near_cube(x, y, 3);
          }) == 0);

    const Image shaded = render_shot({"ambient_occlusion.intensity=1", "ambient_occlusion.radius=0.3"});
    const auto is_shaded = [&](int x, int y, glm::vec3 c) { return c.r < 0.95F * plain.at(x, y)[0]; };
    CHECK(count_pixels(shaded, is_shaded) > 100);
    CHECK(count_pixels(shaded,
                       [&](int x, int y, glm::vec3 c) { return is_shaded(x, y, c) && !is_near_cube(x, y, 16); }) == 0);
}

TEST_CASE_METHOD(Gpu, "the GPU forms of occlusion and depth of field match the plain ones in and between layers") {
    // Each slope is wide enough to hold whole tiles of one layer, and the frame's sides are not multiples of four.
    const Size size{259, 131};
    depth_map = painted(size, [](int x, int y) {
        const float metres = (x < 130 ? 2 : 30) * (1 + 0.002F * y + 0.01F * (x / 9 % 2));
        return Rgba{metres, 0, 0, 1};
    });
    const Image picture = test_picture(size);
    const Preset preset = look(GENERATE(R"("ambient_occlusion": {"intensity": 2, "samples": 11, "radius": 0.2})",
                                        R"("depth_of_field": {"mode": "bokeh", "aperture": 1.4, "focal_length": 135,
                                                              "blade_curvature": 0, "blade_rotation": 20})"));
    const Image plain = render(picture, preset, variants()[2]);
    CHECK(compare(plain, picture).largest > 20);
    CHECK(compare(render(picture, preset, variants()[1]), plain).largest <= 2);
}

} // namespace lacquer::test
