// Drawn where the depth test finds no object.
#include "color.glsl"
#include "scene/air.glsl"

layout(binding = 0) uniform sampler2D u_background;
uniform mat3 u_pixel_to_ray;
uniform vec3 u_toward_sun;
uniform vec3 u_sun_light;

layout(location = 0) out vec4 out_color;

void main() {
    vec3 ray = normalize(u_pixel_to_ray * vec3(gl_FragCoord.xy, 1.0));
    vec3 color = u_sky_intensity * textureLod(u_background, panorama_uv(u_to_sky * ray), 0.0).rgb;

    // A disc, a halo, and the wide glow of a low sun.
    float angle = distance(ray, u_toward_sun);
    float glow = 4.0 * (1.0 - smoothstep(0.011, 0.014, angle)) + 0.25 * exp(-16.0 * angle) +
                 0.2 * exp(-2.2 * angle - 5.0 * abs(ray.y) - 6.0 * abs(u_toward_sun.y) + 1.0);
    color += u_sun_light * glow * smoothstep(-0.03, 0.0, ray.y);

    // Fog lies in a layer, so it hides the horizon and leaves the zenith.
    const float layer_metres = 6.0;
    out_color = round_to_half(vec4(mix(u_fog_color, color, through_fog(layer_metres / max(ray.y, 1e-3))), 1.0));
}
