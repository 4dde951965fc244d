#include "core/render/transfer.h"
#include "tests/gl/gpu.h"

using namespace lacquer;
using namespace lacquer::test;

namespace {

using Fill = gl::TargetPool::Fill;

/// Adds test:x, with one parameter `on`, and returns a look that runs it.
Preset add_effect(Gpu& gpu, const std::string& manifest_rest, std::map<std::string, std::string> shaders) {
    gpu.effects.add(
        custom_effect("x", R"({"params": [{"name": "on", "type": "bool", "default": false}], )" + manifest_rest + "}",
                      std::move(shaders)));
    return look(R"("test:x": {"on": true})", gpu.effects);
}

TEST_CASE_METHOD(Gpu, "a thousand changing frames use no more GPU resources than the first hundred") {
    const std::vector<Size> sizes{{33, 17}, {8, 8}, {40, 40}, {1, 1}, {21, 39}};
    Random random(9);
    int max_objects = 0;
    std::size_t max_bytes = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        // After the first hundred frames, new sizes keep appearing.
        const Size size = frame < 100 ? sizes[frame % 5] : Size{random.integer(1, 40), random.integer(1, 40)};
        const Preset preset = look(fmt::format(
            R"("snn": {{"intensity": {}, "radius": {}}}, "blur": {{"intensity": {}, "iterations": {}}},
               "line_art": {{"intensity": 0.5, "radius": {}}}, "test:gain": {{"intensity": {}}})",
            random.real(), random.integer(0, 4), random.integer(0, 1), random.integer(1, 3), random.integer(0, 5),
            random.real()));
        const Picture picture = make_picture(filled(size, {0.5F, 0.5F, 0.5F, 1}), pool);
        std::vector<PassReport> report;
        renderer.render(picture, renderer.plan(picture.info, preset, effects, {}), pool, {.report = &report});
        REQUIRE(pool.used_bytes() == picture.target->desc.bytes());
        if (frame < 100) {
            max_objects = std::max<int>(max_objects, gl::live_objects);
            max_bytes = std::max(max_bytes, pool.allocated_bytes());
        }
        REQUIRE(gl::live_objects <= max_objects);
        REQUIRE(pool.allocated_bytes() <= max_bytes);
    }
}

TEST_CASE_METHOD(Gpu, "the pool reuses targets and frees idle ones and keeps to its budget") {
    const TargetDesc desc{.size = {512, 256}};
    gl::TargetPool small(2 * desc.bytes());
    const GLuint first = small.acquire(desc, Fill::every_pixel)->texture.id();
    {
        const gl::Lease again = small.acquire(desc, Fill::every_pixel);
        const gl::Lease second = small.acquire(desc, Fill::every_pixel);
        CHECK(again->texture.id() == first);
        CHECK_THROWS_WITH(small.acquire(desc, Fill::every_pixel), Contains("3.0 MiB") && Contains("2.0 MiB"));
    }
    for (int frame = 0; frame < 100; ++frame)
        small.next_frame();
    CHECK(small.allocated_bytes() == 0);
    CHECK(glIsTexture(first) == GL_FALSE);
}

TEST_CASE_METHOD(Gpu, "a long chain of one-pass effects uses three render targets") {
    Names overrides;
    for (int i = 0; i < 12; ++i)
        overrides.push_back(fmt::format(R"("sharpen#{}": {{"intensity": 0.01}})", i));
    render(test_picture({16, 16}), look(join(overrides)));
    CHECK(pool.peak_bytes() == 3 * 16 * 16 * 8);
}

TEST_CASE_METHOD(Gpu, "a kernel that skips pixels does not expose the target's old contents") {
    const Preset preset =
        add_effect(*this, R"("passes": [{"kind": "kernel", "shader": "a.glsl", "group": [1, 1], "tile": [4, 4]}])",
                   {{"a.glsl", "void apply(ivec2 origin, Params p) { emit(origin, vec4(1.0)); }"}});
    const Image result = render(test_picture({8, 8}), preset);
    CHECK(result.at(4, 4) == Rgba{1, 1, 1, 1});
    CHECK(result.at(5, 4) == Rgba{});
}

TEST_CASE_METHOD(Gpu, "every pixel of an odd large frame is written on every path") {
    const Image grey = filled({1921, 1081}, {0.5F, 0.5F, 0.5F, 1});
    const Preset preset = look(R"("snn": {"intensity": 1, "radius": 1}, "atmos": {"intensity": 1, "radius": 1},
                                  "line_art": {"intensity": 0.5, "radius": 2}, "blur": {"intensity": 1},
                                  "sharpen": {"intensity": 1}, "bloom": {"intensity": 1, "threshold": 2})");
    for (const Variant& variant : variants())
        CHECK(compare(render(grey, preset, variant), filled(grey.size(), {0.25F, 0.25F, 0.25F, 1})).largest == 0);
}

TEST_CASE_METHOD(Gpu, "each layer matches a separately rendered frame") {
    const std::array<Image, 2> eyes{test_picture({41, 35}, 1), test_picture({41, 35}, 2)};
    const FrameInfo frame{.size = eyes[0].size(), .layers = 2};
    const gl::Target both(frame_target(frame));
    upload(eyes[0], both, 0);
    upload(eyes[1], both, 1);
    const Preset preset = look(R"("snn": {"intensity": 1}, "atmos": {"intensity": 1}, "blur": {"intensity": 0.5},
                                  "line_art": {"intensity": 0.5, "radius": 3}, "retro": {"intensity": 0.5})");
    for (const bool has_extension : {false, GLAD_GL_ARB_shader_viewport_layer_array != 0}) {
        GLAD_GL_ARB_shader_viewport_layer_array = has_extension;
        Executor executor;
        for (const Variant& variant : variants()) {
            INFO(variant.name << (has_extension ? "" : ", with a geometry shader"));
            const gl::Lease result = executor.run(plan(preset, frame, variant), {.color = both.texture.id()}, pool);
            for (const int layer : {0, 1})
                CHECK(compare(download(*result, layer), render(eyes.at(layer), preset, variant)).largest == 0);
        }
    }
}

TEST_CASE_METHOD(Gpu, "depth and normals reach an effect and are zero when missing") {
    const Preset preset =
        add_effect(*this, R"("inputs": ["depth", "normals"], "passes": [{"kind": "gather", "shader": "a.glsl"}])",
                   {{"a.glsl", R"(vec4 apply(ivec2 pixel, Params p) {
                                         return vec4(read_depth(pixel), read_normal(pixel).z, frame.has_depth, 1.0); })"}});
    CHECK(render(test_picture({4, 4}), preset).at(2, 2) == Rgba{0, 0, 0, 1});
    const Picture data = make_picture(filled({4, 4}, {7, 0, -1, 1}), pool);
    const GLuint texture = data.target->texture.id();
    const FramePlan frame = plan(preset, {.size = {4, 4}, .has_depth = true}, variants()[0]);
    CHECK(download(*renderer.executor().run(frame, {texture, texture, texture}, pool)).at(2, 2) == Rgba{7, -1, 1, 1});
}

TEST_CASE_METHOD(Gpu, "passes can be scaled and repeated and read by name") {
    const Preset preset =
        add_effect(*this, R"json("passes": [
            {"name": "down", "kind": "gather", "shader": "down.glsl", "repeat": 3,
             "size": ["frame.width / pow(2, 1 + pass.index)", "frame.height / pow(2, 1 + pass.index)"]},
            {"kind": "gather", "shader": "join.glsl", "reads": {"down": 0}}])json",
                   {{"down.glsl", "vec4 apply(ivec2 pixel, Params p) { return read_uv(uv_of(pixel)); }"},
                    {"join.glsl", R"(vec4 apply(ivec2 pixel, Params p) {
              return vec4(read(ivec2(0)).r, read_down(pixel / 2).r, read_input(pixel).r, 1.0); })"}});
    Image input = filled({8, 8}, {0, 0, 0, 1});
    input.set(2, 2, {64, 0, 0, 1});
    for (const Variant& variant : variants())
        CHECK(render(input, preset, variant).at(2, 2) == Rgba{1, 16, 64, 1});
}

TEST_CASE_METHOD(Gpu, "a broken shader names its file and line and is compiled once") {
    const Preset preset =
        add_effect(*this, R"("passes": [{"kind": "pixel", "shader": "a.glsl"}])",
                   {{"a.glsl", "vec3 apply(vec3 color, ivec2 pixel, Params p) {\n\n  return read(pixel).rgb;\n}"}});
    CHECK_THROWS_WITH(render(test_picture({4, 4}), preset), Contains("x/a.glsl:3: "));
    clear_debug_messages();
    CHECK_THROWS_WITH(render(test_picture({4, 4}), preset), Contains("x/a.glsl:3: "));
}

TEST_CASE_METHOD(Gpu, "rendering in bands gives the same picture and can be cancelled") {
    const Picture picture = make_picture(test_picture({200, 170}), pool);
    const Preset preset = look(R"("snn": {"intensity": 1, "radius": 20})");
    for (const RenderPath path : render_paths) {
        FramePlan frame = renderer.plan(picture.info, preset, effects, {.path = path});
        const Image whole = download(renderer.render(picture, frame, pool).target());
        if (renderer.device().info.is_gpu)
            frame.passes[0].loops = 1e6;
        std::stop_source source;
        int bands = 0;
        RunOptions options{.stop = source.get_token(), .progress = [&](double) { ++bands; }};
        CHECK(compare(download(renderer.render(picture, frame, pool, options).target()), whole).largest == 0);
        CHECK(bands > 1);
        options.progress = [&](double) { source.request_stop(); };
        CHECK_THROWS_AS(renderer.render(picture, frame, pool, options), Cancelled);
        CHECK(pool.used_bytes() == picture.target->desc.bytes());
    }
}

TEST_CASE_METHOD(Gpu, "a loop that exceeds the driver's iteration limit is refused") {
    Preset preset = look(R"("line_art": {"intensity": 1, "radius": 32})");
    preset.reference_height = 1;
    const Image input = test_picture({8, 8});
    if (renderer.device().loop_limit)
        CHECK_THROWS_WITH(render(input, preset, variants()[2]), Contains("stops at 65535"));
    else
        CHECK(compare(render(input, preset, variants()[2]), render(input, preset)).largest <= 1);
}

TEST_CASE_METHOD(Gpu, "the kernels agree with their plain forms across tiles and at twice the reference height") {
    Preset scaled =
        look(GENERATE(R"("blur": {"intensity": 0.8, "iterations": 4})", R"("sharpen": {"intensity": 0.4})",
                      R"("atmos": {"intensity": 1, "radius": 4})", R"("snn": {"intensity": 1, "radius": 4})",
                      R"("line_art": {"intensity": 1, "radius": 5})",
                      R"("bloom": {"intensity": 1, "threshold": 0.3, "high_quality_filtering": true})"));
    const Image picture = test_picture({270, 140});
    for (const double reference_height : {140, 70}) {
        scaled.reference_height = reference_height;
        CHECK(compare(render(picture, scaled, variants()[1]), render(picture, scaled, variants()[2])).largest <= 2);
    }
}

TEST_CASE_METHOD(Gpu, "a staging buffer carries pictures of growing sizes to each eye and back") {
    gl::StagingBuffer staging;
    for (const Size size : {Size{5, 3}, Size{67, 41}, Size{9, 9}}) {
        const std::array eyes{test_picture(size, 1), test_picture(size, 2)};
        const gl::Target target(TargetDesc{size, 2});
        for (const int layer : {0, 1})
            upload(eyes.at(layer), target, layer, &staging);
        for (const int layer : {0, 1}) {
            CHECK(compare(download(target, layer), eyes.at(layer)).largest == 0);
            CHECK(compare(download(target, layer, {}, &staging), eyes.at(layer)).largest == 0);
        }
    }
}

} // namespace
