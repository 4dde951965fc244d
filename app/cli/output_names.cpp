#include "app/cli/output_names.h"

#include "app/cli/console.h"
#include "core/image/image_file.h"
#include "core/render/sample_picture.h"
#include "core/scene/scene_file.h"

namespace lacquer::cli {

OutputNames::OutputNames(const std::string& output, const std::string& format) : before_(output) {
    std::error_code ignored;
    if (!output.empty() && (!fs::path(output).has_filename() || fs::is_directory(output, ignored))) {
        kind_ = Kind::folder;
        digits_ = 4;
        after_ = "." + (format.empty() ? "png" : format);
        return;
    }
    if (!contains(image_extensions(), extension_of(output)))
        throw UsageError("-o {}: expected a folder, ending in /, or a name ending in one of {}", output,
                         join(image_extensions()));
    if (!format.empty() && choose_encoding("file." + format, {}).format != choose_encoding(output, {}).format)
        throw UsageError("--format {} disagrees with the name {}", format, output);

    // Only %d and %0Nd in the file's own name are special, and the name never reaches a format string.
    const std::size_t name_start = output.size() - fs::path(output).filename().string().size();
    for (std::size_t at = output.find('%', name_start); at != std::string::npos; at = output.find('%', at + 1)) {
        const std::size_t end = output.find_first_not_of("0123456789", at + 1);
        const std::string width = output.substr(at + 1, end - at - 1);
        if (output[end] != 'd' || width.size() > 2 || (width.size() == 2 && width[0] != '0'))
            continue;
        kind_ = Kind::pattern;
        digits_ = width.empty() ? 1 : std::max(1, std::stoi(width));
        before_ = output.substr(0, at);
        after_ = output.substr(end + 1);
        return;
    }
}

fs::path OutputNames::name(const std::string& input, std::size_t position, std::optional<int> frame) const {
    if (kind_ == Kind::file)
        return before_;
    const std::string number = fmt::format("{:0{}}", frame ? static_cast<std::size_t>(*frame) : position, digits_);
    if (kind_ == Kind::pattern)
        return before_ + number + after_;
    const std::string stem = input == sample_picture_name ? "sample"
                             : input == sample_scene_name ? "courtyard"
                                                          : fs::path(input).stem().string();
    return fs::path(before_) / (stem + (frame ? "_" + number : "") + after_);
}

} // namespace lacquer::cli
