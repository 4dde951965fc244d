#pragma once

#include "core/scene/scene.h"
#include "core/stack/blend.h"

/// What a preset says of a scene, in the renderer's terms: linear colours and radians.
namespace lacquer {

struct Sky {
    glm::vec3 zenith;
    glm::vec3 horizon;
    glm::vec3 ground;
    float clouds = 0;
    /// Takes the place of all those.
    fs::path panorama;

    bool operator==(const Sky&) const = default;
};

struct Lighting {
    Sky sky;
    float sky_intensity = 1;
    float sky_rotation = 0;
    glm::vec3 toward_sun;
    /// Colour times intensity.
    glm::vec3 sun_light;
    /// In texels; 0 for no shadows.
    int shadow_side = 0;
    /// As a share of the shadow map's side.
    float shadow_radius = 0;
    /// Multiplies the scene's own lights.
    float light_gain = 1;
    float fog_density = 0;
    glm::vec3 fog_color;
    int samples = 1;
    Names animations;

    bool operator==(const Lighting&) const = default;
};

/// The values of scene_settings(): the preset's, else those that suit the scene, else the defaults.
Values lighting_values(const Override& suited, const Override& preset);
Lighting lighting_for(const Scene& scene, const Preset& preset);

enum class GrabMode { automatic, shared, per_object, off };

/// The `glass` override.
struct GlassSettings {
    /// Empty where none is active.
    InstanceId instance;
    float frost = 0;
    float distortion_px = 0;
    float ripples = 0;
    float tiling = 1;
    glm::vec3 tint{1};
    float tint_amount = 0;
    fs::path normal_map;
    fs::path tint_texture;
    Names materials;
    GrabMode grab = GrabMode::automatic;

    [[nodiscard]] bool makes_glass(const Material& material) const {
        return material.transmission > 0 || contains(materials, material.name);
    }
    /// The material as it is drawn.
    [[nodiscard]] Material applied_to(Material material) const;
    bool operator==(const GlassSettings&) const = default;
};

/// Of the last active instance.
GlassSettings glass_settings(const ResolvedStack& stack, double pixel_scale);

} // namespace lacquer
