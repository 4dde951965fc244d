#include "core/gpu/glsl_file.h"

#include "core/base/files.h"
#include "core/base/resources.h"
#include "core/base/text.h"

namespace lacquer {

std::optional<GlslFile> find_glsl(const std::string& name, const GlslFolder* folder) {
    if (folder && folder->files.contains(name))
        return GlslFile{with_forward_slashes(fs::path(folder->path) / name),
                        without_byte_order_mark(folder->files.at(name)), folder};
    const auto text = find_resource("glsl/" + name);
    return text ? std::optional(GlslFile{"glsl/" + name, *text}) : std::nullopt;
}

std::optional<std::string> included_name(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with("#include"))
        return std::nullopt;
    const auto parts = split(line, '"');
    return parts.size() < 3 ? std::nullopt : std::optional<std::string>(parts[1]);
}

} // namespace lacquer
