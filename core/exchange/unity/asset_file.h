#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <map>
#include <memory>

namespace YAML { // NOLINT(readability-identifier-naming)
class Node;
}

namespace lacquer::unity {

/// A value in one of an asset's objects. Scalars stay text until a number is asked for, since a GUID can look like
/// one. Each complaint names the file and the line.
class AssetNode {
public:
    struct Source {
        std::string file;
        std::size_t first_line = 0;
        Names lines;
    };

    AssetNode(const YAML::Node& node, std::shared_ptr<const Source> source, std::string key, std::size_t line);

    [[nodiscard]] std::optional<AssetNode> find(std::string_view key) const;
    [[nodiscard]] AssetNode at(std::string_view key) const;
    /// A map's members or a list's items, in the file's order.
    [[nodiscard]] std::vector<AssetNode> children() const;
    [[nodiscard]] const std::string& key() const { return key_; }

    /// Empty unless it is a scalar.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_of(std::string_view key) const;
    /// It may be infinite.
    [[nodiscard]] double number() const;
    /// As a reference, {fileID: N}, gives it.
    [[nodiscard]] std::int64_t file_id() const;
    /// The lines that hold this member of a block, as they were written.
    [[nodiscard]] std::string written() const;

    [[nodiscard]] std::string locate(std::string_view message) const;
    [[noreturn]] void fail(std::string_view message) const;

private:
    std::shared_ptr<const YAML::Node> node_;
    std::shared_ptr<const Source> source_;
    std::string key_;
    std::size_t line_;
};

/// The MonoBehaviours of a text asset, by their fileIDs.
std::map<std::int64_t, AssetNode> parse_asset(std::string_view text, const std::string& file);

/// The file that holds these objects, each of which starts with its line "MonoBehaviour:".
std::string asset_text(const std::map<std::int64_t, std::string>& objects);

/// Quoted unless it is plainly a name.
std::string yaml_scalar(std::string_view text);

} // namespace lacquer::unity
