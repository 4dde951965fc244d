// What scope_count.glsl gathers and scope_plot.glsl draws. All three scopes measure display-encoded colour.
const int side = 256;
const int grid = 2 * side; // Samples along each axis of the picture.

layout(local_size_x = 16, local_size_y = 16) in;

layout(std430, binding = 0) buffer Counts {
    uint histogram_peak;
    uint histogram[3 * side];       // Channel, code.
    uint waveform[3 * side * side]; // Channel, code, column.
    uint vectorscope[side * side];  // Cr, Cb.
};

// Rec. 709's Cb and Cr as a place in the plot. The six full colours fit inside its circle.
vec2 chroma_position(vec3 color) {
    float luma = dot(color, vec3(0.2126, 0.7152, 0.0722));
    return 0.5 * side + 0.8 * side * vec2((color.b - luma) / 1.8556, (color.r - luma) / 1.5748);
}
