#include "tests/support/gltf_file.h"
#include "tests/window/studio.h"

namespace lacquer::test {
namespace {

/// Opens a scene with a 2 m red cube and a small volume at the origin, seen from 8 m away.
struct SceneStudio : Studio {
    SceneStudio() {
        GltfFile file;
        file.add_cube({0, 0, 0}, 1, matte({0.8, 0, 0}, R"("name": "Paint")"));
        file.add("cameras", R"("type": "perspective", "perspective": {"yfov": 0.9273, "znear": 0.1})");
        file.add("nodes", R"("name": "Front", "camera": 0, "translation": [0, 0, 8])");
        file.add("nodes", R"("name": "Close", "camera": 0, "translation": [0, 0, 4])");
        input = write("work/in.glb", file.glb());
        write("work/look.json", R"({"lacquer": 1, "reference_height": 200, "volumes": [
            {"overrides": {"blur": {"intensity": 1, "iterations": 1}, "glass": {"frost": 0.1}}},
            {"blend_distance": 0.5, "box": {"size": [3, 3, 3]}}]})");
        start({input, look_file});
    }

    /// Returns the cube's centre relative to the picture's centre in xy, and its width in z, all in picture heights.
    [[nodiscard]] glm::dvec3 cube() const {
        const Image shown = picture();
        Bounds red;
        for (int y = 0; y < shown.size().height; ++y)
            for (int x = 0; x < shown.size().width; ++x)
                if (shown.at(x, y)[0] > 0.15 && shown.at(x, y)[1] < 0.1)
                    red.add(glm::vec3(x - shown.size().width / 2.0, y - shown.size().height / 2.0, 0));
        return glm::dvec3(red.center().x, red.center().y, red.size().x) / static_cast<double>(shown.size().height);
    }

    Point moved(const std::string& name, double right, double down) const {
        const int height = place("picture").size.height;
        return {place(name).at().x + static_cast<int>(right * height),
                place(name).at().y + static_cast<int>(down * height)};
    }
};

} // namespace

TEST_CASE_METHOD(SceneStudio, "the viewport shows a scene as render does, in colour, depth, normals and stereo",
                 "[wine]") {
    key("v");
    const auto same_size = [](Size shown, int eyes) { return fmt::format("{}x{}", shown.width / eyes, shown.height); };
    const Size shown = place("picture").size;
    CHECK(compare(picture(), rendered({"-p", look_file, "--size", same_size(shown, 1)})).largest == 0);
    key("n");
    CHECK(compare(picture(), rendered({"--size", same_size(shown, 1), "--set", "buffer_view.intensity=1", "--set",
                                       "buffer_view.buffer=normals"}))
              .largest == 0);
    key("z");
    CHECK(picture().at(shown.width / 2, shown.height / 2)[0] < 0.01);
    CHECK(picture().at(5, 5)[0] == 1);
    key("z");
    key("3");
    CHECK(compare(picture(), rendered({"-p", look_file, "--stereo", "--size", same_size(place("picture").size, 2)}))
              .largest == 0);
}

TEST_CASE_METHOD(SceneStudio, "the camera can orbit and pan and dolly and fly and frame the whole scene") {
    // Hide the list of looks, because each camera move would render all its thumbnails again.
    click("tab/Frame");
    key("v");
    CHECK(cube().z == Approx(2.0 / 7).margin(0.025));
    key("c");
    CHECK(cube().z == Approx(2.0 / 3).margin(0.025));
    key("c");
    drag(place("picture").at(), moved("picture", glm::quarter_pi<double>() / 3, 0));
    CHECK(cube().z == Approx(std::sqrt(8) / 8).margin(0.025));
    drag(place("picture").at(), moved("picture", 0, -0.2), 2);
    CHECK(cube().y == Approx(0.2).margin(0.06));
    key("f");
    CHECK(std::abs(cube().y) < 0.01);
    const double framed = cube().z;
    CHECK(framed > 0.7);

    click("picture", 5);
    const double farther = cube().z;
    CHECK(farther == Approx(0.85 * framed).margin(0.025));
    move(place("picture").at());
    xdotool({"mousedown", "3", "sleep", "0.5", "keydown", "s", "sleep", "2", "keyup", "s", "mouseup", "3"});
    settle();
    CHECK(cube().z < farther - 0.01);
}

TEST_CASE_METHOD(SceneStudio, "handles move and resize a volume with one undo step for each drag") {
    click("volume/1");
    // At the depth of the volume's centre, the picture is 8 m high.
    drag(place("handle/move x").at(), moved("handle/move x", 0.125, 0.05));
    drag(place("handle/size +y").at(), moved("handle/size +y", 0, -0.125));
    drag(place("handle/blend").at(), moved("handle/blend", 0.05, -0.05));
    const Volume volume = saved().volumes[1];
    const Box box = std::get<Box>(volume.shape);
    CHECK(box.center[0] == Approx(1).margin(0.06));
    CHECK(box.size[1] == Approx(4).margin(0.06));
    CHECK(box.center[1] - box.size[1] / 2 == Approx(-1.5));
    CHECK(volume.blend_distance == Approx(0.5 + 0.4 * std::sqrt(2)).margin(0.06));
    for (int step = 0; step < 3; ++step)
        key("ctrl+z");
    CHECK(saved().volumes[1].shape == Shape(Box{.size = {3, 3, 3}}));
}

TEST_CASE_METHOD(SceneStudio, "lighting and glass materials are set in the panels and saved") {
    click("glass.materials");
    click("glass.materials/Paint");
    key("Escape");
    click("tab/Scene");
    const Image before = picture();
    set_number("scene.sky_intensity/field", "0.25");
    CHECK(picture().at(5, 5)[1] == Approx(before.at(5, 5)[1] / 4).epsilon(0.03));
    const Preset preset = saved();
    CHECK(preset.scene.values.at("sky_intensity") == Value(Numbers{0.25}));
    CHECK(preset.volumes[0].overrides.at("glass").values.at("materials") == Value(Names{"Paint"}));
}

TEST_CASE_METHOD(Studio, "the editor suggests a scale, fits new fog to the scene, and sets a card's resolution") {
    GltfFile file;
    file.add_cube({0, 300, 0}, 100, matte({0.8, 0, 0}));
    start({write("work/in.glb", file.glb()), write("work/look.json", with_overrides(""))});
    click("suggested scale");
    CHECK_FALSE(shows("suggested scale"));
    add_effect("fog");
    add_effect("ambient occ");
    click("ambient_occlusion/more");
    click("Half Resolution");
    const Preset preset = saved();
    CHECK(preset.scene.values.at("scale") == Value(Numbers{0.01}));
    CHECK(preset.volumes[0].overrides.at("fog").values.at("height") == Value(Numbers{2}));
    CHECK(preset.resolution_of("ambient_occlusion") == 0.5);
}

TEST_CASE_METHOD(Studio, "with no file the editor opens the daylight sample with a look, and keeps thumbnails") {
    start({}, {"XDG_CACHE_HOME=" + *this / "cache"});
    CHECK_THAT(title(), Contains("Anime"));
    CHECK_FALSE(contents("cache/lacquer/thumbnails").empty());
}

} // namespace lacquer::test
