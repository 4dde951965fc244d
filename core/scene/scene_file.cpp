#include "core/scene/scene_file.h"

#include "core/scene/assimp_reader.h"
#include "core/scene/gltf/reader.h"
#include "core/scene/sample/courtyard.h"

namespace lacquer {

const Names& scene_extensions() {
    static const Names extensions{"gltf", "glb", "fbx", "obj"};
    return extensions;
}

bool names_a_scene(const std::string& input) {
    return input == sample_scene_name || contains(scene_extensions(), extension_of(input));
}

std::shared_ptr<const Scene> load_scene(const std::string& input, Diagnostics& diagnostics) {
    Scene scene = input == sample_scene_name              ? sample::courtyard()
                  : extension_of(input).starts_with("gl") ? gltf::read_scene(input, diagnostics)
                                                          : read_with_assimp(input, diagnostics);
    try {
        return std::make_shared<Scene>(finished(std::move(scene)));
    } catch (const Error& error) {
        throw Error("{}: {}", input, error.what());
    }
}

} // namespace lacquer
