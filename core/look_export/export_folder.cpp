#include "core/look_export/export_folder.h"

#include "core/base/limits.h"
#include "core/base/resources.h"
#include "core/base/text.h"

#include <algorithm>

namespace lacquer::look_export {
namespace {

constexpr const char* list_heading =
    "# Lacquer wrote these files, and replaces or removes them when it exports here again.";

void write_list(const fs::path& folder, const std::set<std::string>& names) {
    write_file(folder / file_list_name,
               fmt::format("{}\n{}\n", list_heading, join({names.begin(), names.end()}, "\n")));
}

} // namespace

ExportFiles runtime_files(const std::string& folder) {
    const std::string prefix = "runtime/" + folder + "/";
    ExportFiles files;
    for (const Resource& resource : all_resources())
        if (resource.path.starts_with(prefix))
            files[std::string(resource.path.substr(prefix.size()))] = resource.text;
    return files;
}

std::string fill_in(std::string_view text, const std::map<std::string, std::string>& values) {
    std::string result;
    for (std::size_t start = text.find("{{"); start != std::string_view::npos; start = text.find("{{")) {
        const std::size_t end = text.find("}}", start);
        result.append(text.substr(0, start)).append(values.at(std::string(text.substr(start + 2, end - start - 2))));
        text.remove_prefix(end + 2);
    }
    return result.append(text);
}

bool holds_an_export(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / file_list_name, ignored);
}

std::set<std::string> exported_files(const fs::path& folder) {
    std::set<std::string> names;
    if (!holds_an_export(folder))
        return names;
    const std::string text = read_file(folder / file_list_name, limits::text_file_bytes);
    for (std::string_view line : split(without_byte_order_mark(text), '\n')) {
        line = line.substr(0, line.find('\r'));
        // A damaged list must not lead outside the folder.
        if (!line.empty() && !line.starts_with('#') && !fs::path(line).has_root_path() &&
            line.find("..") == std::string_view::npos)
            names.emplace(line);
    }
    return names;
}

void write_export_folder(const fs::path& folder, const ExportFiles& files, const std::set<fs::path>& resolved_inputs) {
    const std::set<std::string> old_names = exported_files(folder);
    std::set<std::string> names;
    std::error_code ignored;
    for (const auto& [name, text] : files) {
        refuse_to_overwrite(folder / name, resolved_inputs);
        if (!old_names.contains(name) && fs::exists(folder / name, ignored))
            throw Error("{}: this file was not written by an export, so it is not replaced; export to another folder",
                        (folder / name).string());
        names.insert(name);
    }

    // While writing, the list has the old and the new files, so that an interrupted export can be repeated.
    std::set<std::string> both = names;
    both.insert(old_names.begin(), old_names.end());
    create_folder(folder);
    write_list(folder, both);
    for (const auto& [name, text] : files) {
        create_folder((folder / name).parent_path());
        write_file(folder / name, text);
    }
    for (const std::string& name : old_names) {
        if (names.contains(name) || resolved_inputs.contains(resolved_path(folder / name)))
            continue;
        fs::remove(folder / name, ignored);
        // This removes a subfolder only once it is empty.
        for (fs::path parent = fs::path(name).parent_path(); !parent.empty(); parent = parent.parent_path())
            fs::remove(folder / parent, ignored);
    }
    write_list(folder, names);
}

} // namespace lacquer::look_export
