#include "core/render/executor.h"

#include "core/base/error.h"
#include "core/gl/timer.h"
#include "core/plan/pass_shader.h"
#include "core/render/isf_pass.h"
#include "core/render/pass_uniforms.h"

#include <algorithm>

namespace lacquer {
namespace {

bool is_isf(const Pass& pass) {
    return pass.host && pass.host->spec->kind == PassKind::isf;
}

std::vector<gl::ShaderStage> stages_of(const Pass& pass, const FrameInfo& frame) {
    if (is_isf(pass))
        return {{GL_VERTEX_SHADER, assemble_isf(*pass.host, IsfStage::vertex)},
                {GL_FRAGMENT_SHADER, assemble_isf(*pass.host, IsfStage::fragment)}};
    if (pass.compute)
        return {{GL_COMPUTE_SHADER, assemble_pass(pass, frame)}};
    return gl::full_screen_stages(assemble_pass(pass, frame), frame.layers > 1);
}

/// The wrapper writes every pixel of other passes. A kernel is trusted to only if the project's tests cover it.
gl::TargetPool::Fill fill_of(const Pass& pass) {
    const bool untested_kernel = pass.host && pass.host->spec->kind == PassKind::kernel && !pass.host->effect->built_in;
    return untested_kernel || is_isf(pass) ? gl::TargetPool::Fill::some_pixels : gl::TargetPool::Fill::every_pixel;
}

/// Some slips in a user's shader are only noticed in the code that follows it.
std::string hint_for(std::string_view log, const Pass& pass) {
    Names suspects;
    for (const Stage* stage : pass.stages()) {
        if (stage->effect->built_in)
            continue;
        if (log.find(stage->effect->folder) != std::string_view::npos)
            return "";
        suspects.push_back((fs::path(stage->effect->folder) / stage->spec->shader).string());
    }
    return suspects.empty()
               ? ""
               : fmt::format(
                     "\nThe cause is probably in {}: a brace left open, no apply(), or a macro with a common name",
                     join(suspects, " or "));
}

std::vector<PassReport> make_report(const FramePlan& plan, const gl::Timer& timer) {
    const std::vector<double> times = timer.milliseconds();
    std::vector<PassReport> report;
    for (const Pass& pass : plan.passes)
        report.push_back(pass.report(times[report.size()]));
    return report;
}

} // namespace

Executor::Executor()
    : device_(gl::current_device()), no_vertices_(gl::create<GL_VERTEX_ARRAY>(glCreateVertexArrays)),
      blank_(TargetDesc{.size = {1, 1}, .layers = 2}) {
    glClearTexImage(blank_.texture.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
}

gl::Lease Executor::run(const FramePlan& plan, const FrameTextures& textures, gl::TargetPool& pool,
                        const RunOptions& options) {
    std::vector<gl::Lease> pictures;
    const double all_work = work_of(plan.passes);
    double work_done = 0;

    gl::Timer timer(device_.info.is_gpu);
    for (const Pass& pass : plan.passes) {
        const gl::Program& program = program_for(pass, plan.frame);
        const gl::Target& target = *pictures.emplace_back(pool.acquire(pass.target, fill_of(pass)));

        glUseProgram(program.id());
        set_uniforms(program, pass, plan.frame,
                     pass.source == frame_input ? plan.frame.size : plan.passes[pass.source].target.size);
        const PassTextures read = textures_of(pass, textures, pictures, options.history);
        if (!is_isf(pass))
            bind(program, pass, textures, read);

        const int height = pass.target.size.height;
        const int rows = band_rows(pass, options.stop.stop_possible());
        if (options.report)
            timer.begin();
        for (int row = 0; row < height && !options.stop.stop_requested(); row += rows) {
            const int rows_here = std::min(rows, height - row);
            if (is_isf(pass))
                draw_isf(pass, program, target, read, row, rows_here);
            else
                draw_band(pass, program, target, row, rows_here);
            // A watchdog times what is submitted together.
            if (rows < height)
                options.stop.stop_possible() ? glFinish() : glFlush();
            work_done += pass.work() * rows_here / height;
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

        if (!pass.keeps.empty() && options.history)
            options.history->keep(pass.keeps, target, pool);
        for (const PictureId id : pass.releases)
            pictures[id].reset();
    }
    if (options.report)
        *options.report = make_report(plan, timer);
    return pictures.empty() ? nullptr : std::move(pictures.back());
}

void Executor::prepare(FramePlan plan, gl::TargetPool& pool) {
    const auto is_built = [&](const Pass& pass) { return programs_.contains(program_key(pass, plan.frame)); };
    if (std::ranges::all_of(plan.passes, is_built))
        return;
    // Drivers finish compiling at the first use. llvmpipe has other code for a side that is a power of two.
    plan.frame.size = {3, 3};
    for (Pass& pass : plan.passes)
        pass.target.size = plan.frame.size;
    const gl::Lease color = pool.acquire(frame_target(plan.frame), gl::TargetPool::Fill::some_pixels);
    const gl::Lease depth =
        pool.acquire({plan.frame.size, plan.frame.layers, TargetFormat::r32f}, gl::TargetPool::Fill::some_pixels);
    run(plan, {color->texture.id(), plan.frame.has_depth ? depth->texture.id() : 0}, pool);
    glFinish();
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
            found = programs_.emplace(key, error.what() + hint_for(error.what(), pass)).first;
        }
    }
    if (const auto* failure = std::get_if<std::string>(&found->second))
        throw Error("{}", *failure);
    return std::get<gl::Program>(found->second);
}

Executor::PassTextures Executor::textures_of(const Pass& pass, const FrameTextures& frame,
                                             const std::vector<gl::Lease>& pictures, const History* history) const {
    const auto texture_of = [&](PictureId id) { return id == frame_input ? frame.color : pictures[id]->texture.id(); };
    PassTextures read{texture_of(pass.source), texture_of(pass.input), pass.mask ? texture_of(*pass.mask) : 0};
    for (const auto& [name, id] : pass.reads)
        read.named.emplace_back(name, texture_of(id));
    for (const auto& [name, key] : pass.recalls) {
        const gl::Target* kept = history ? history->recall(key) : nullptr;
        read.named.emplace_back(name, (kept ? *kept : blank_).texture.id());
    }
    return read;
}

void Executor::bind(const gl::Program& program, const Pass& pass, const FrameTextures& frame,
                    const PassTextures& read) {
    GLuint unit = source_unit;
    for (const GLuint texture : {read.source, read.input, frame.depth, frame.normals, frame.surfaces, read.mask})
        glBindTextureUnit(unit++, texture ? texture : blank_.texture.id());
    for (const auto& named : read.named)
        glBindTextureUnit(unit++, named.second);
    bind_params(program, pass, unit, textures_);
}

void Executor::draw_isf(const Pass& pass, const gl::Program& program, const gl::Target& target,
                        const PassTextures& read, int first_row, int rows) {
    IsfReads reads{.buffers = {read.named.begin(), read.named.end()}, .blank = blank_.texture.id()};
    reads.frame = reads.buffers.at(pass.host->effect->passes.front().name);
    glBindVertexArray(no_vertices_.id());
    draw_isf_pass(program, *pass.host, reads, target, textures_, first_row, rows);
}

int Executor::band_rows(const Pass& pass, bool interruptible) const {
    if (!device_.info.is_gpu && !interruptible)
        return pass.target.size.height;
    // Far short of a desktop driver's watchdog on the slowest GPU, and of a user's patience.
    const double gpu_work = 2e9;
    // An ISF file's loops are only a guess.
    const double margin = is_isf(pass) ? 128 : 1;
    return pass.rows_within(device_.info.is_gpu ? gpu_work / margin : 1e7);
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
}

} // namespace lacquer
