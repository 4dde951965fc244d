#pragma once

#include "core/scene/gltf/document.h"
#include "core/scene/texture_loader.h"

namespace lacquer::gltf {

Scene read_scene(const fs::path& file, Diagnostics& diagnostics);

/// The parts of that, each in a file of its own.
Material read_material(Document& document, const JsonNode& node, TextureLoader& textures);
/// Empty for points and lines. Its material is left to the caller.
std::optional<Primitive> read_primitive(Document& document, const JsonNode& node);
Animation read_animation(Document& document, const JsonNode& node);

} // namespace lacquer::gltf
