#include "core/shader/pass_assembler.h"

#include "core/effect/glsl_text.h"
#include "core/effect/isf.h"
#include "core/effect/library.h"

#include <utility>

namespace lacquer {
namespace {

std::string_view glsl_type(ParamType type) {
    constexpr std::array<std::string_view, 13> names{"float", "int",       "bool",     "int",       "vec2",
                                                     "vec3",  "vec4",      "vec3",     "sampler2D", "sampler2D",
                                                     "Lut",   "sampler2D", "sampler2D"};
    return names.at(static_cast<std::size_t>(type));
}

/// Generates the Params struct. An ISF stage's images are left out, because they are declared as global samplers.
std::string declare_params(const Stage& stage) {
    std::string members;
    for (const Uniform& uniform : stage.uniforms)
        if (!uniform.texture || stage.spec->kind != PassKind::isf)
            members += fmt::format("    {} {};\n", glsl_type(uniform.type), member_name(uniform.name));
    return fmt::format("struct Params {{\n{}}};", members.empty() ? "    float unused;\n" : members);
}

} // namespace

std::array<std::pair<const char*, int>, 17> wrapper_macros(const Pass& pass, const FrameInfo& frame) {
    const Effect* primary = pass.primary ? pass.primary->effect : nullptr;
    const bool is_kernel = primary && pass.primary->spec->kind == PassKind::kernel;
    return {{
        {"COMPUTE", pass.compute},
        {"KERNEL", is_kernel},
        {"GROUP_WIDTH", pass.group.width},
        {"GROUP_HEIGHT", pass.group.height},
        {"ROWS_PER_THREAD", is_kernel ? 1 : pass.tile.height / pass.group.height},
        {"LAYERED", frame.layers > 1},
        {"OPAQUE", frame.opaque},
        {"HALF_FRAME", frame.precision == Precision::half},
        {"HALF_TARGET", pass.target.format == TargetFormat::rgba16f},
        {"FILTERS_ALPHA", primary && primary->filters_alpha},
        {"DISPLAY_ENCODED", primary && primary->display_encoded},
        {"SOURCE_IS_INPUT", pass.source == pass.input},
        {"SOURCE_IS_PICTURE", pass.source_is_color},
        {"FINISHES", primary && pass.is_final},
        {"MASKED", pass.mask.has_value()},
        {"REDUCTION", primary ? pass.primary->spec->reduction : 1},
        {"REDUCED_SOURCE_IS_PICTURE", primary && pass.primary->spec->reduced_source_is_picture},
    }};
}

ShaderSource PassAssembler::assemble() {
    declare_interface();
    // Per-pixel effects are emitted before the read functions, so they cannot read pixels that fusion would change.
    add_fused();

    if (pass_.primary && pass_.primary->spec->reduction > 1)
        source_.include("pass/reduced.glsl");
    source_.include("pass/read.glsl");
    for (const TextureSlot& slot : texture_layout(pass_))
        if (slot.role == TextureSlot::Role::pass_output || slot.role == TextureSlot::Role::history)
            source_.append(
                fmt::format("DECLARE_READ({0}, read_{1}, read_{1}_uv)", sampler_name(pass_, slot), slot.name));
    source_.include("pass/emit.glsl");

    if (pass_.primary) {
        if (pass_.primary->effect == &mask_settings())
            add_warps();
        source_.append("#define primary_apply " + add_stage(0) + "_apply");
    }
    source_.include("pass/main.glsl");
    return std::exchange(source_, {});
}

ShaderSource PassAssembler::assemble_isf(IsfStage which) {
    const Stage& stage = *pass_.primary;
    const std::string file = which == IsfStage::vertex ? isf_vertex_name(stage.spec->shader) : stage.spec->shader;
    source_.define("ISF_VERTEX_STAGE", which == IsfStage::vertex);
    source_.define("ISF_HAS_MAIN", !stage.effect->glsl.files.at(file).empty());
    declare_isf_interface(declare_params(stage));
    source_.include("isf/before.glsl");
    source_.include(isf_declarations, &stage.effect->glsl);
    source_.include(file, &stage.effect->glsl);
    source_.include("isf/after.glsl");
    return std::exchange(source_, {});
}

void PassAssembler::declare_interface() {
    for (const auto& [name, value] : wrapper_macros(pass_, frame_))
        source_.define(name, value);
    source_.include("pass/frame.glsl");
    source_.include("pass/uniforms.glsl");
    // The samplers of parameters are members of Params.
    for (const TextureSlot& slot : texture_layout(pass_))
        if (slot.role < TextureSlot::Role::param)
            source_.append(fmt::format("uniform sampler2DArray {};", sampler_name(pass_, slot)));
    for (const char* file : {"pass/common.glsl", "pass/buffers.glsl", "pass/params.glsl", "pass/lut.glsl"})
        source_.include(file);
}

void PassAssembler::declare_isf_interface(const std::string& params) {
    source_.append(params + "\nuniform Params u_stage0;\nuniform ivec2 target_size;");
    for (const std::string& name : pass_.primary->effect->isf_samplers)
        source_.append(fmt::format("uniform sampler2D {};", name));
}

void PassAssembler::begin_effect(std::size_t stage, const std::string& /*prefix*/) {
    for (const auto& [name, value] : constants_of(stage))
        source_.define(name, value);
}

void PassAssembler::end_effect(std::size_t stage) {
    for (const auto& constant : constants_of(stage))
        source_.append("#undef " + constant.first);
}

void PassAssembler::declare_stage(std::size_t stage, const std::string& prefix) {
    source_.append(fmt::format("uniform {0}_Params {1};\nuniform float {1}_mix;", prefix, stage_uniform(stage)));
}

std::string PassAssembler::fused_statement(std::size_t /*stage*/, const std::string& /*prefix*/, std::string call) {
    return call;
}

const std::map<std::string, int>& PassAssembler::constants_of(std::size_t stage) const {
    return stage == 0 && pass_.primary ? pass_.constants : stages_[stage]->constants;
}

void PassAssembler::add_fused() {
    const std::size_t first = pass_.primary ? 1 : 0;
    std::string calls;
    for (std::size_t index = first; index < first + pass_.fused.size(); ++index) {
        const std::string prefix = add_stage(index);
        const Effect& effect = *stages_[index]->effect;
        const bool masked = index == 0 && pass_.mask;
        const std::string call = fmt::format(
            "{0}({1}_apply, {2}, {2}_mix{3}, {4})", effect.display_encoded ? "FUSE_DISPLAY" : "FUSE_LINEAR", prefix,
            stage_uniform(index), masked ? " * read_mask(pixel)" : "", !masked && effect.mix.is_always(1));
        calls += fmt::format("    {}\n", fused_statement(index, prefix, call));
    }
    source_.append(fmt::format("vec3 apply_fused(vec3 color, ivec2 pixel) {{\n{}    return color;\n}}", calls));
}

/// Defines unwarped_uv(), which follows a position back through the warps to where it was in the original frame.
void PassAssembler::add_warps() {
    std::string calls;
    for (std::size_t index = stages_.size() - pass_.warps.size(); index < stages_.size(); ++index)
        calls += fmt::format("    if ({1}_mix != 0.0) uv = clamp({0}_warp(uv, {1}), 0.0, 1.0);\n",
                             add_stage(index, "warp"), stage_uniform(index));
    source_.append(fmt::format("vec2 unwarped_uv(vec2 uv) {{\n{}    return uv;\n}}", calls));
}

/// Emits a stage's code and uniforms, and returns its prefix. Every effect names its function `apply` and its struct
/// `Params`, so macros add that prefix to let several effects share a shader.
std::string PassAssembler::add_stage(std::size_t index, std::string_view function) {
    const Stage& stage = *stages_[index];
    const auto [entry, is_new] = prefixes_.try_emplace(stage.spec, fmt::format("effect{}", prefixes_.size()));
    const std::string& prefix = entry->second;
    if (is_new) {
        source_.append(fmt::format("#define Params {0}_Params\n#define {1} {0}_{1}", prefix, function));
        begin_effect(index, prefix);
        source_.append(declare_params(stage));
        source_.include(stage.spec->shader, &stage.effect->glsl);
        end_effect(index);
        source_.append(fmt::format("#undef Params\n#undef {}", function));
    }
    declare_stage(index, prefix);
    return prefix;
}

} // namespace lacquer
