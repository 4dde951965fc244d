/* A minimal host in C that draws a lit ball into its own buffers, applies a look, and saves the frame.
 * Usage: embed_c PRESET OUT.ppm
 * Build: cc main.c $(pkg-config --cflags --libs lacquer glfw3) -lm */
#include <lacquer/lacquer_c.h>

#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>

enum { width = 640, height = 360 };

static float colors[height][width][3];
static float normals[height][width][3];
static float depths[height][width];
static unsigned char result[height][width][3];

/* The camera is orthographic, 4 m high, and sees from 0 to 10 m. The ball is 5 m away. */
static void draw_ball(void) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            float* normal = normals[y][x];
            normal[0] = (x + 0.5F - 0.5F * width) * 4 / height;
            normal[1] = (y + 0.5F - 0.5F * height) * 4 / height;
            const float rest = 1 - normal[0] * normal[0] - normal[1] * normal[1];
            normal[2] = sqrtf(fmaxf(rest, 0));
            const float light = 0.1F + 0.7F * fmaxf(0.6F * normal[1] + 0.8F * normal[2], 0);
            for (int i = 0; i < 3; ++i)
                colors[y][x][i] = rest > 0 ? light / (float)(1 + i) : 0.3F + 0.2F * (float)i;
            depths[y][x] = rest > 0 ? (5 - normal[2]) / 10 : 1;
        }
    }
}

static GLuint make_texture(GLenum format, GLenum channels, const void* floats) {
    GLuint texture = 0;
    ((PFNGLCREATETEXTURESPROC)glfwGetProcAddress("glCreateTextures"))(GL_TEXTURE_2D, 1, &texture);
    ((PFNGLTEXTURESTORAGE2DPROC)glfwGetProcAddress("glTextureStorage2D"))(texture, 1, format, width, height);
    if (floats)
        ((PFNGLTEXTURESUBIMAGE2DPROC)glfwGetProcAddress("glTextureSubImage2D"))(texture, 0, 0, 0, width, height,
                                                                                channels, GL_FLOAT, floats);
    return texture;
}

static int save(GLuint texture, const char* name) {
    ((PFNGLGETTEXTUREIMAGEPROC)glfwGetProcAddress("glGetTextureImage"))(texture, 0, GL_RGB, GL_UNSIGNED_BYTE,
                                                                        sizeof result, result);
    FILE* file = fopen(name, "wb");
    if (!file)
        return 0;
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (int row = height - 1; row >= 0; --row)
        fwrite(result[row], 1, sizeof result[row], file);
    return fclose(file) == 0;
}

static GLFWwindow* open_context(void) {
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(width, height, "", NULL, NULL);
    glfwMakeContextCurrent(window);
    return window;
}

int main(int argc, char** argv) {
    if (argc != 3 || !open_context()) {
        fputs("usage: embed_c PRESET OUT.ppm, with OpenGL 4.5\n", stderr);
        return 1;
    }
    draw_ball();
    const LacquerFrame frame = {
        .struct_size = sizeof(LacquerFrame),
        .color = make_texture(GL_RGBA16F, GL_RGB, colors),
        .output = make_texture(GL_SRGB8_ALPHA8, GL_RGB, NULL),
        .depth = make_texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, depths),
        .normals = make_texture(GL_RGBA16F, GL_RGB, normals),
        .projection = {0.28125F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, -0.2F, 0, 0, 0, -1, 1},
        .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
        .toward_sun = {0, 0.6F, 0.8F},
    };

    LacquerLook* look = NULL;
    int has_worked = lacquer_look_create(argv[1], glfwGetProcAddress, &look) == LACQUER_OK &&
                     lacquer_look_run(look, LACQUER_AFTER_OPAQUE, LACQUER_AFTER_POST, &frame) == LACQUER_OK;
    if (!has_worked)
        fprintf(stderr, "%s\n", lacquer_error_message());
    for (uint32_t i = 0; lacquer_look_warning(look, i); ++i)
        fprintf(stderr, "%s\n", lacquer_look_warning(look, i));
    has_worked = has_worked && save(frame.output, argv[2]);
    lacquer_look_destroy(look);
    glfwTerminate();
    return has_worked ? 0 : 1;
}
