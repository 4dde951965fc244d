#include "core/gl/texture.h"
#include "core/stack/preset_file.h"
#include "tests/gl/gpu.h"
#include "tests/support/workbench.h"

#include <lacquer/lacquer.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace lacquer::test {
namespace {

struct Host : Gpu {
    Host() {
        glTextureSubImage2D(color.id(), 0, 0, 0, size.width, size.height, GL_RGBA, GL_HALF_FLOAT, picture.data());
    }

    Look load(const std::string& text) const { return {folder.write("look.json", text), gl::find_function}; }

    [[nodiscard]] Image result() const {
        Image image(size, Precision::half);
        glGetTextureImage(color.id(), 0, GL_RGBA, GL_HALF_FLOAT, static_cast<GLsizei>(8 * size.area()), image.data());
        return image;
    }

    static constexpr Size size{40, 30};
    TempFolder folder;
    Image picture = test_picture(size);
    gl::Texture color = gl::make_texture(size, GL_RGBA16F);
};

const std::string two_points = R"({"lacquer": 1, "volumes": [
    {"overrides": {"snn": {"intensity": 1, "radius": 2}, "color_curves": {"master": [[0, 0.2, 1, 1], [1, 0.8, 0, 0]]}}},
    {"name": "Cave", "sphere": {"center": [5, 0, 0]}, "overrides": {"vignette": {"intensity": 0.6}}}]})";

std::vector<GLint> current_gl_state() {
    std::vector<GLint> state;
    for (const GLenum name : {GL_ACTIVE_TEXTURE,
                              GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_UNPACK_ROW_LENGTH,
                              GL_VIEWPORT,
                              GL_SCISSOR_BOX,
                              GL_COLOR_WRITEMASK,
                              GL_POLYGON_MODE,
                              GL_CLIP_ORIGIN,
                              GL_BLEND,
                              GL_SCISSOR_TEST,
                              GL_CULL_FACE,
                              GL_RASTERIZER_DISCARD,
                              GL_FRAMEBUFFER_SRGB,
                              GL_DITHER,
                              GL_DEPTH_TEST,
                              GL_TEXTURE_BINDING_2D,
                              GL_TEXTURE_BINDING_2D_ARRAY,
                              GL_SAMPLER_BINDING}) {
        state.resize(state.size() + 4);
        glGetIntegerv(name, &state[state.size() - 4]);
    }
    glGetIntegeri_v(GL_IMAGE_BINDING_NAME, 0, &state.emplace_back());
    return state;
}

} // namespace

TEST_CASE_METHOD(Host, "an embedded look runs one injection point at a time and blends at the camera") {
    Look embedded = load(two_points);
    embedded.run(Look::Point::before_post, {.color = color.id()});
    CHECK(compare(result(), render(picture, look(R"("snn": {"intensity": 1, "radius": 2})"))).largest == 0);
    embedded.set_weight("Cave", 0.5);
    embedded.run(Look::Point::post, {.color = color.id(), .camera = {5, 0, 0}});
    Preset same = parse_preset(two_points);
    same.volumes[1].shape = Global{};
    same.volumes[1].weight = 0.5;
    CHECK(compare(result(), render(picture, same)).largest <= 1);

    CHECK_THROWS_WITH(embedded.set_weight("Cove", 1), Contains("Cave"));
    CHECK_THROWS_WITH(embedded.run(Look::Point::post, {}), Contains("GL_TEXTURE_2D"));
    CHECK_THROWS_AS(load(R"({"lacquer": 1, "volumes": [{"overrides": {"blom": {}}}]})"), std::runtime_error);
}

TEST_CASE_METHOD(Host, "an embedded look plays keys, takes events, and lets the host set parameters") {
    Look embedded = load(R"({"lacquer": 1, "volumes": [{"name": "Hit", "on": "hit", "weight": 0.1,
        "overrides": {"vignette": {"intensity": 0.8}}, "animate": {"weight": [[0, 1, 0, -1], [1, 0, -1, 0]]}}]})");
    const auto check_frame = [&](double time, const std::string& overrides) {
        glTextureSubImage2D(color.id(), 0, 0, 0, size.width, size.height, GL_RGBA, GL_HALF_FLOAT, picture.data());
        embedded.run(Look::Point::after_opaque, Look::Point::after_post, {.color = color.id(), .time = time});
        INFO(overrides);
        CHECK(compare(result(), render(picture, look(overrides))).largest <= 1);
    };
    check_frame(5, "");
    embedded.fire("hit", 5);
    check_frame(5.25, R"("vignette": {"intensity": 0.6})");
    embedded.set_weight("Hit", 0.5);
    embedded.set("vignette.color", {1, 0, 0});
    embedded.set("vignette.rounded", 1);
    embedded.set("hue_saturation.saturation", -500);
    embedded.set_text("tonemapping.mode", "aces");
    check_frame(5.25, R"("vignette": {"intensity": 0.3, "color": "#ff0000", "rounded": true},
                         "hue_saturation": {"saturation": -100}, "tonemapping": {"mode": "aces"})");
    embedded.unset("tonemapping.mode");
    check_frame(7, R"("hue_saturation": {"saturation": -100})");

    CHECK_THROWS_WITH(embedded.set("vignette.intensty", 1), Contains("\"intensity\""));
    CHECK_THROWS_WITH(embedded.set("vignette.intensity", NAN), Contains("vignette.intensity"));
    CHECK_THROWS_WITH(embedded.set("vignette.color", 1), Contains("colour"));
    embedded.fire("hot", 0);
    CHECK_THAT(join(embedded.warnings()), Contains("\"hot\""));
}

TEST_CASE_METHOD(Host, "an embedded look neither depends on nor changes the host's GL state") {
    const Image wanted = render(picture, parse_preset(two_points));
    const gl::Target other({.size = size});
    const auto sampler = gl::create<GL_SAMPLER>(glCreateSamplers);
    const auto buffer = gl::create<GL_BUFFER>(glCreateBuffers);
    const auto vertices = gl::create<GL_VERTEX_ARRAY>(glCreateVertexArrays);
    glActiveTexture(GL_TEXTURE0 + GENERATE(0, 6));
    glBindTexture(GL_TEXTURE_2D, color.id());
    glBindTexture(GL_TEXTURE_2D_ARRAY, other.texture.id());
    for (const GLuint unit : {0, 6})
        glBindSampler(unit, sampler.id());
    glBindImageTexture(0, other.texture.id(), 0, GL_TRUE, 0, GL_READ_ONLY, GL_RGBA16F);
    glBindFramebuffer(GL_FRAMEBUFFER, other.framebuffer.id());
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.id());
    glBindVertexArray(vertices.id());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    for (const GLenum name :
         {GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DEPTH_TEST, GL_STENCIL_TEST})
        glEnable(name);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glScissor(1, 1, 2, 2);
    glCullFace(GL_FRONT_AND_BACK);
    glViewport(1, 2, 3, 4);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    const std::vector<GLint> before = current_gl_state();
    glEnable(GL_TEXTURE_3D);
    clear_debug_messages();

    load(two_points).run(Look::Point::after_opaque, Look::Point::after_post, {.color = color.id()});
    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(current_gl_state() == before);
    CHECK(compare(result(), wanted).largest <= 1);

    folder.write("own/white.fs", R"(/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/
        void main() { gl_FragColor = vec4(1.0); })");
    load(R"({"lacquer": 1, "effect_paths": ["own"], "volumes": [{"overrides": {"isf:white": {"intensity": 1}}}]})")
        .run(Look::Point::after_opaque, Look::Point::after_post, {.color = color.id()});
    CHECK(current_gl_state() == before);
    CHECK(compare(result(), filled(size, {1, 1, 1, 1})).largest == 0);
}

TEST_CASE_METHOD(Host, "an embedded look reads depth through any projection, and keeps alpha") {
    const auto [projection, mode] = GENERATE(
        table<glm::mat4, GLenum>({{glm::perspectiveRH_NO(1.0F, 1.0F, 0.5F, 90.0F), GL_NEGATIVE_ONE_TO_ONE},
                                  {glm::perspectiveRH_ZO(1.0F, 1.0F, 90.0F, 0.5F), GL_ZERO_TO_ONE},
                                  {glm::orthoRH_NO(-1.0F, 1.0F, -1.0F, 1.0F, 0.0F, 90.0F), GL_NEGATIVE_ONE_TO_ONE}}));
    const glm::vec4 clip = projection * glm::vec4(0, 0, -20, 1);
    const float stored = mode == GL_ZERO_TO_ONE ? clip.z / clip.w : 0.5F + 0.5F * clip.z / clip.w;
    const gl::Texture depth = gl::make_texture(size, GL_DEPTH_COMPONENT32F);
    glClearTexImage(depth.id(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, &stored);
    glClearTexImage(color.id(), 0, GL_RGBA, GL_FLOAT, Rgba{1, 1, 1, 0.25F}.data());
    glClipControl(GL_LOWER_LEFT, mode);

    Look embedded = load(
        R"({"lacquer": 1, "volumes": [{"overrides": {"fog": {"intensity": 1, "color": [0, 0, 0], "density": 0.05}}}]})");
    Look::Frame frame{.color = color.id()};
    embedded.run(Look::Point::before_transparent, frame);
    CHECK_THAT(join(embedded.warnings()), Contains("needs depth"));
    frame.depth = depth.id();
    std::copy_n(glm::value_ptr(projection), 16, frame.projection.begin());
    embedded.run(Look::Point::before_transparent, frame);
    CHECK(result().at(9, 9)[0] == Approx(std::exp(-1.0)).epsilon(0.005));
    CHECK(result().at(9, 9)[3] == 0.25F);
}

TEST_CASE_METHOD(Host, "an embedded look works when the host's locale uses decimal commas", "[linux]") {
    folder.write("a.cube", cube_text(3, [](Rgb c) { return Rgb{0.5F * c[2], c[1], c[0]}; }));
    const std::string text = R"({"lacquer": 1, "volumes": [{"weight": 0.75, "overrides": {"blur": {"intensity": 0.5},
        "color_lookup": {"contribution": 1, "texture": "a.cube"}}}]})";
    Diagnostics diagnostics;
    const Image wanted = render(picture, load_preset(folder.write("look.json", text), effects, diagnostics).preset);
    Workbench::program({"localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"});
    set_environment("LOCPATH", folder.path().string());
    const std::locale before = std::locale::global(std::locale("de_DE.UTF-8"));
    CHECK(std::to_string(0.5) == "0,500000");
    CHECK_NOTHROW(load(text).run(Look::Point::after_opaque, Look::Point::after_post, {.color = color.id()}));
    std::locale::global(before);
    set_environment("LOCPATH", "");
    CHECK(compare(result(), wanted).largest <= 1);
}

} // namespace lacquer::test
