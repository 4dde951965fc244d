#pragma once

#include "core/gl/uniforms.h"
#include "core/scene/pose.h"

#include <memory>

namespace lacquer {

/// A scene's triangles on the GPU.
class Meshes {
public:
    /// Throws an Error if the driver has no memory for them.
    explicit Meshes(const Scene& scene);

    /// Takes the vertices that they have deformed. The two may be the same.
    void set_poses(const std::shared_ptr<const Pose>& pose, const std::shared_ptr<const Pose>& previous);

    /// Draws a piece of one of the pose's instances, once for each eye.
    void draw(const gl::Program& program, std::size_t instance, const Piece& piece, int eyes) const;

private:
    gl::Object<GL_VERTEX_ARRAY> layout_;
    gl::Object<GL_BUFFER> vertices_;
    gl::Object<GL_BUFFER> indices_;
    gl::Object<GL_BUFFER> deformed_;
    gl::Object<GL_BUFFER> previously_deformed_;
    /// In bytes: for each primitive, and the last for each instance.
    std::vector<GLintptr> vertex_offsets_;
    std::vector<GLintptr> index_offsets_;
    std::vector<GLintptr> deformed_offsets_;
    std::shared_ptr<const Pose> pose_;
    std::shared_ptr<const Pose> previous_pose_;
};

} // namespace lacquer
