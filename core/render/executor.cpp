#include "core/render/executor.h"

#include "core/base/error.h"
#include "core/gl/timer.h"
#include "core/plan/pass_shader.h"

#include <algorithm>
#include <bit>

namespace lacquer {
namespace {

std::vector<gl::ShaderStage> stages_of(const Pass& pass, const FrameInfo& frame) {
    if (pass.compute)
        return {{GL_COMPUTE_SHADER, assemble_pass(pass, frame)}};
    return gl::full_screen_stages(assemble_pass(pass, frame), frame.layers > 1);
}

void set_stage(const gl::Program& program, const Stage& stage, std::size_t index) {
    const std::string name = stage_uniform(index);
    glUniform1f(program.location(name + "_mix"), static_cast<float>(stage.mix));
    for (const Uniform& uniform : stage.uniforms) {
        if (uniform.type == ParamType::image)
            continue;
        const GLint location = program.location(name + "." + member_name(uniform.name));
        if (uniform.type == ParamType::integer || uniform.type == ParamType::boolean ||
            uniform.type == ParamType::choice) {
            glUniform1i(location, static_cast<int>(uniform.value[0]));
            continue;
        }
        std::array<float, 4> floats{};
        std::ranges::copy(uniform.value, floats.begin());
        const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        setters.at(component_count(uniform.type) - 1)(location, 1, floats.data());
    }
}

void set_uniforms(const gl::Program& program, const Pass& pass, const FrameInfo& frame, Size source_size) {
    glUniform2i(program.location("frame.size"), frame.size.width, frame.size.height);
    glUniform1f(program.location("frame.scale"), static_cast<float>(frame.pixel_scale));
    // All 64 bits of the time, so that frames still differ after days.
    const auto time_bits = std::bit_cast<std::uint64_t>(frame.time + 0.0);
    glUniform2ui(program.location("frame.seed"), static_cast<GLuint>(time_bits), static_cast<GLuint>(time_bits >> 32));
    glUniform1i(program.location("frame.has_depth"), frame.has_depth);
    glUniform1i(program.location("frame.has_normals"), frame.has_normals);
    glUniform2f(program.location("frame.pixel_metres"), static_cast<float>(frame.pixel_metres[0]),
                static_cast<float>(frame.pixel_metres[1]));
    glUniform2i(program.location("source_size"), source_size.width, source_size.height);
    glUniform2i(program.location("target_size"), pass.target.size.width, pass.target.size.height);
    glUniform2i(program.location("tile_size"), pass.tile.width, pass.tile.height);
    if (pass.host)
        set_stage(program, *pass.host, 0);
    for (std::size_t i = 0; i < pass.fused.size(); ++i)
        set_stage(program, pass.fused[i], i + 1);
}

/// The wrapper writes every pixel of other passes. A kernel is trusted to only if the project's tests cover it.
gl::TargetPool::Fill fill_of(const Pass& pass) {
    const bool untested_kernel = pass.host && pass.host->spec->kind == PassKind::kernel && !pass.host->effect->built_in;
    return untested_kernel ? gl::TargetPool::Fill::some_pixels : gl::TargetPool::Fill::every_pixel;
}

std::vector<PassReport> make_report(const FramePlan& plan, const gl::Timer& timer) {
    const std::vector<double> times = timer.milliseconds();
    std::vector<PassReport> report;
    for (const Pass& pass : plan.passes)
        report.push_back({pass.name, pass.effects(), pass.target, pass.compute, times[report.size()]});
    return report;
}

} // namespace

Executor::Executor()
    : device_(gl::current_device()), no_vertices_(gl::create<GL_VERTEX_ARRAY>(glCreateVertexArrays)),
      blank_(TargetDesc{.size = {1, 1}}) {
    glClearTexImage(blank_.texture.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
}

gl::Lease Executor::run(const FramePlan& plan, const FrameTextures& textures, gl::TargetPool& pool,
                        const RunOptions& options) {
    std::vector<gl::Lease> pictures;
    const auto texture_of = [&](PictureId id) {
        return id == frame_input ? textures.color : pictures[id]->texture.id();
    };
    glBindTextureUnit(depth_unit, textures.depth ? textures.depth : blank_.texture.id());
    glBindTextureUnit(normal_unit, textures.normals ? textures.normals : blank_.texture.id());

    const double all_work = work_of(plan.passes);
    double work_done = 0;

    gl::Timer timer(device_.info.is_gpu);
    for (const Pass& pass : plan.passes) {
        const gl::Program& program = program_for(pass, plan.frame);
        const gl::Target& target = *pictures.emplace_back(pool.acquire(pass.target, fill_of(pass)));

        glUseProgram(program.id());
        set_uniforms(program, pass, plan.frame,
                     pass.source == frame_input ? plan.frame.size : plan.passes[pass.source].target.size);
        glBindTextureUnit(source_unit, texture_of(pass.source));
        glBindTextureUnit(input_unit, texture_of(pass.input));
        GLuint unit = first_read_unit;
        for (const auto& read : pass.reads)
            glBindTextureUnit(unit++, texture_of(read.second));
        bind_images(program, pass, unit);

        const int height = pass.target.size.height;
        const int rows = band_rows(pass, options.stop.stop_possible());
        if (options.report)
            timer.begin();
        for (int row = 0; row < height && !options.stop.stop_requested(); row += rows) {
            draw_band(pass, program, target, row, std::min(rows, height - row));
            work_done += pass.work() * std::min(rows, height - row) / height;
            if (options.progress)
                options.progress(work_done / all_work);
        }
        if (pass.compute)
            glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                            GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
        if (options.report)
            timer.end();
        if (options.stop.stop_requested())
            throw Cancelled();

        for (const PictureId id : pass.releases)
            pictures[id].reset();
    }
    if (options.report)
        *options.report = make_report(plan, timer);
    return pictures.empty() ? nullptr : std::move(pictures.back());
}

const gl::Program& Executor::program_for(const Pass& pass, const FrameInfo& frame) {
    if (device_.loop_limit && pass.loops > *device_.loop_limit)
        throw Error("{} would loop {:.0f} times for each pixel, and {} stops at {:.0f}; lower its radius, or use a GPU",
                    pass.name, pass.loops, device_.renderer, *device_.loop_limit);
    const std::string key = program_key(pass, frame);
    auto found = programs_.find(key);
    if (found == programs_.end()) {
        try {
            found = programs_
                        .emplace(key, gl::Program(pass.fused.empty() ? pass.name : join(pass.effects(), " + "),
                                                  stages_of(pass, frame)))
                        .first;
        } catch (const Error& error) {
            found = programs_.emplace(key, std::string(error.what())).first;
        }
    }
    if (const auto* failure = std::get_if<std::string>(&found->second))
        throw Error("{}", *failure);
    return std::get<gl::Program>(found->second);
}

void Executor::bind_images(const gl::Program& program, const Pass& pass, GLuint first_unit) {
    GLuint unit = first_unit;
    for (std::size_t i = pass.host ? 0 : 1; i <= pass.fused.size(); ++i) {
        for (const Uniform& uniform : (i == 0 ? *pass.host : pass.fused[i - 1]).uniforms) {
            if (uniform.type != ParamType::image)
                continue;
            glUniform1i(program.location(stage_uniform(i) + "." + member_name(uniform.name)), static_cast<GLint>(unit));
            glBindTextureUnit(unit++, images_.get(uniform.image, uniform.raw));
        }
    }
}

int Executor::band_rows(const Pass& pass, bool interruptible) const {
    const int height = pass.target.size.height;
    if (!device_.info.is_gpu && !interruptible)
        return height;
    // Some tens of milliseconds: short of a desktop driver's watchdog, and of a user's patience.
    const double loops_per_band = device_.info.is_gpu ? 1e10 : 1e7;
    const double rows = std::clamp<double>(height * loops_per_band / pass.work(), 1, height);
    return divide_up(static_cast<int>(rows), pass.tile.height) * pass.tile.height;
}

void Executor::draw_band(const Pass& pass, const gl::Program& program, const gl::Target& target, int first_row,
                         int rows) const {
    const TargetDesc& desc = target.desc;
    if (pass.compute) {
        glUniform1i(program.location("u_first_row"), first_row);
        glBindImageTexture(0, target.texture.id(), 0, GL_TRUE, 0, GL_WRITE_ONLY, gl::internal_format(desc.format));
        glDispatchCompute(divide_up(desc.size.width, pass.tile.width), divide_up(rows, pass.tile.height), desc.layers);
    } else {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer.id());
        glBindVertexArray(no_vertices_.id());
        glViewport(0, first_row, desc.size.width, rows);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, desc.layers);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    }
    if (rows < desc.size.height)
        glFinish();
}

} // namespace lacquer
