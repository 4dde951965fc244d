#include "core/scene/sample/courtyard.h"

#include "core/scene/sample/parts.h"

namespace lacquer::sample {
namespace {

void add_camera(Scene& scene, const char* name, const glm::vec3& eye, const glm::vec3& target, float fov_degrees) {
    scene.nodes.push_back({.name = name,
                           .translation = eye,
                           .rotation = looking_along(target - eye),
                           .lens = Lens{.fov_y = glm::radians(fov_degrees)}});
}

Override dusk() {
    return {.values = {{"sun_intensity", Numbers{1.6}},
                       {"sun_color", Numbers{1, 0.68, 0.45}},
                       {"sun_elevation", Numbers{6.5}},
                       {"sun_azimuth", Numbers{62}},
                       {"sky_intensity", Numbers{0.85}},
                       {"sky_zenith", Numbers{0.17, 0.28, 0.58}},
                       {"sky_horizon", Numbers{0.92, 0.58, 0.46}},
                       {"sky_ground", Numbers{0.16, 0.17, 0.28}},
                       {"clouds", Numbers{0.3}},
                       {"fog_density", Numbers{0.004}},
                       {"fog_color", Numbers{0.5, 0.38, 0.5}}}};
}

} // namespace

Scene courtyard() {
    Scene scene{.lighting = dusk()};
    add_camera(scene, "Courtyard", {2.2, 1.6, 8.4}, {-0.2, 2.75, -2}, 50);
    add_camera(scene, "Stained glass", {-0.5, 1.5, 5.4}, {-2.3, 1.45, 2}, 45);
    add_camera(scene, "Frosted glass", {3.1, 1.4, 5.6}, {3.1, 1.35, 2}, 45);
    add_camera(scene, "Arcade", {5.9, 1.6, -7.5}, {-3, 1.7, -5.2}, 55);
    add_camera(scene, "Under the tree", {-3.9, 1.5, 0.5}, {1, 2.6, -4}, 60);
    add_materials(scene);

    Builder builder;
    add_buildings(builder);
    add_plants(builder);
    add_furniture(builder);
    builder.finish(scene, {.name = "courtyard"});
    add_lanterns(scene);
    return scene;
}

} // namespace lacquer::sample
