#pragma once

#include "core/gl/program.h"
#include "core/gl/target_pool.h"
#include "core/render/param_textures.h"

namespace lacquer {

/// What an ISF pass reads besides files. All are 2D array textures.
struct IsfReads {
    /// By their names in the file.
    std::map<std::string, GLuint> buffers;
    /// Stands in for an image that has no file.
    GLuint frame = 0;
    /// Stands in for sound.
    GLuint blank = 0;
};

/// Draws with the program that is in use. ISF knows only 2D textures, so the layers take turns, each as a view.
void draw_isf_pass(const gl::Program& program, const Stage& stage, const IsfReads& reads, const gl::Target& target,
                   ParamTextures& textures, int first_row, int rows);

} // namespace lacquer
