#pragma once

#include "core/scene/scene.h"

namespace lacquer {

struct SceneCamera {
    /// Its node's name, and its own.
    std::string name;
    std::string other_name;
    Camera camera;
};

/// In the order of their nodes.
std::vector<SceneCamera> cameras_at(const Scene& scene, const Names& animations, double time);

/// Which camera a scene is seen through. With nothing said it is the scene's first, or else one that frames it all.
struct Viewpoint {
    std::string camera;
    std::optional<Vec3> eye;
    /// With an eye alone, the scene's centre.
    std::optional<Vec3> look;
    /// Stands in for all of those.
    std::optional<Camera> free;
    /// The camera circles the upright line through `look` once in this many seconds.
    std::optional<double> turntable_s;

    bool operator==(const Viewpoint&) const = default;
};

/// Throws an Error for a name that no camera has.
Camera choose_camera(const Scene& scene, const Viewpoint& viewpoint, Size picture, const Names& animations,
                     double time);

} // namespace lacquer
