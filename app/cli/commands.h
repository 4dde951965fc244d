#pragma once

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "core/render/renderer.h"

/// One function for each command, in a file of its own. Each returns the exit status.
namespace lacquer::cli {

struct RenderOptions {
    Names inputs;
    std::string preset;
    std::string output;
    std::string format;
    std::optional<int> bits;
    Names assignments;
    std::optional<Size> size;
    FrameSettings frame;
    std::optional<FrameRange> frames;
    std::optional<double> memory_mib;
    std::string report;
    Viewpoint viewpoint;
    bool stereo = false;
    std::string depth;
    DepthRange depth_range;
};

struct BenchOptions {
    bool json = false;
    std::optional<Size> size;
    std::string only;
};

int run_render(const RenderOptions& options, const EffectLibrary& library);
int run_resolve(const std::string& preset_name, const Vec3& position, const EffectLibrary& library);
int run_effects(bool json, const EffectLibrary& library);
int run_effect_reference(const EffectLibrary& library);
int run_new_effect(const std::string& name_or_folder);
int run_check(const Names& presets, const EffectLibrary& library);
int run_export(const std::string& preset_name, const fs::path& output, const EffectLibrary& library);
int run_bench(const BenchOptions& options, const EffectLibrary& library);

} // namespace lacquer::cli
