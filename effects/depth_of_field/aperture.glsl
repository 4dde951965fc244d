// The bokeh's taps lie on rings in the aperture's shape. Ring 0 is the centre, and ring j has 7j points.
int tap_count(int rings) {
    return 1 + 7 * rings * (rings + 1) / 2;
}

// Returns a tap's offset in uv in xy, and its distance in pixels in z.
vec3 aperture_tap(int ring, int point, Params p) {
    const float pi = 3.14159265;
    float angle = 2.0 * pi * float(point) / float(7 * max(ring, 1));
    float blade = 2.0 * pi / float(p.blade_count);
    float polygon = cos(0.5 * blade) / cos(angle - blade * floor(angle / blade + 0.5));
    float radius = p.lens.y * (float(ring) + 1.0 / 7.0) / (p.ring_count + 1.0 / 7.0) * pow(polygon, 1.0 - p.blade_curvature);
    angle -= radians(p.blade_rotation);
    return ring == 0 ? vec3(0.0) : radius * vec3(vec2(cos(angle), sin(angle)) / (p.cell * vec2(target_size)), 1.0);
}
