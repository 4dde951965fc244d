#include "core/scene/viewpoint.h"

#include "core/base/error.h"
#include "core/scene/animation.h"

namespace lacquer {
namespace {

Camera camera_named(const std::vector<SceneCamera>& cameras, const std::string& name) {
    Names names;
    for (const SceneCamera& entry : cameras) {
        if (name == entry.name || name == entry.other_name)
            return entry.camera;
        names.push_back(entry.name);
    }
    throw Error("there is no camera \"{}\"; {}", name,
                names.empty() ? "the scene has none" : "expected one of " + join(names));
}

} // namespace

std::vector<SceneCamera> cameras_at(const Scene& scene, const Names& animations, double time) {
    std::vector<SceneCamera> cameras;
    std::optional<NodeStates> states;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.lens)
            continue;
        if (!states)
            states = animate(scene, animations, time);
        // A camera takes its node's place and turn, and never its scale.
        const glm::mat4& to_world = states->to_world[i];
        const glm::vec3 back = normalized_or(to_world[2], {0, 0, 1});
        const glm::vec3 right = normalized_or(glm::cross(glm::vec3(to_world[1]), back), {1, 0, 0});
        const std::string own_name =
            node.camera_name.empty() ? fmt::format("camera {}", cameras.size()) : node.camera_name;
        cameras.push_back({node.name.empty() ? own_name : node.name,
                           own_name,
                           {to_world[3], glm::quat_cast(glm::mat3(right, glm::cross(back, right), back)), *node.lens}});
    }
    return cameras;
}

Camera choose_camera(const Scene& scene, const Viewpoint& viewpoint, Size picture, const Names& animations,
                     double time) {
    if (viewpoint.free)
        return *viewpoint.free;
    const std::vector<SceneCamera> cameras = cameras_at(scene, animations, time);
    if (!viewpoint.camera.empty())
        return camera_named(cameras, viewpoint.camera);
    const Camera usual = cameras.empty()
                             ? framing({.orientation = looking_along({-0.42, -0.26, -1})}, scene.bounds, picture)
                             : cameras.front().camera;
    if (!viewpoint.eye && !viewpoint.look)
        return usual;

    const auto point = [](const Vec3& v) { return glm::dvec3(v[0], v[1], v[2]); };
    const glm::dvec3 eye = point(viewpoint.eye.value_or(usual.place()));
    const glm::dvec3 target = viewpoint.look ? point(*viewpoint.look) : glm::dvec3(scene.bounds.center());
    return {eye, looking_along(target - eye), {.fov_y = usual.lens.fov_y}};
}

} // namespace lacquer
