#pragma once

#include "core/base/files.h"
#include "core/base/json_reader.h"
#include "core/image/image.h"

namespace lacquer::test {

/// A temporary folder. The destructor removes it with its contents.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const fs::path& path() const { return path_; }
    /// Forward slashes let a test put the result into JSON.
    [[nodiscard]] std::string operator/(const std::string& name) const { return with_forward_slashes(path_ / name); }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view text) const;
    /// Writes the image as a PNG, whatever the name's extension, and returns the file's path.
    std::string write_picture(const std::string& name, const Image& image) const;

private:
    fs::path path_;
};

std::string read_text(const fs::path& file);
JsonNode read_json(const fs::path& file);
Image read_picture(const fs::path& file);

/// Returns the folder in LACQUER_TEST_DATA. If that is unset, prints the line that makes ctest report a skip.
std::optional<fs::path> real_data();

} // namespace lacquer::test
