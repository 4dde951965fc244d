#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lacquer {

/// JSON on its way out, laid out for people and for diffs: members in the order given, one to a line, with lists
/// of plain values kept on one line. The same content always gives the same bytes.
class Json {
public:
    Json() = default;
    Json(bool value);
    Json(int value) : Json(static_cast<double>(value)) {}
    Json(std::size_t value) : Json(static_cast<double>(value)) {}
    Json(double value);
    Json(std::string_view value);
    Json(const std::string& value) : Json(std::string_view(value)) {}
    Json(const char* value) : Json(std::string_view(value)) {}

    static Json object() { return Json(Kind::object); }
    static Json array() { return Json(Kind::array); }
    /// From text that is known to be valid JSON.
    static Json from_text(std::string_view text);

    template <class Range>
    static Json array_of(const Range& values) {
        Json list = array();
        for (const auto& value : values)
            list.add(value);
        return list;
    }

    /// Appends to an object.
    Json& set(std::string_view key, Json value);
    /// Appends to a list.
    Json& add(Json value);

    [[nodiscard]] bool empty() const { return children_.empty(); }
    /// Ends in a newline.
    [[nodiscard]] std::string text() const;

private:
    enum class Kind { scalar, array, object };

    explicit Json(Kind kind) : kind_(kind) {}
    void print(std::string& out, std::size_t indent) const;

    Kind kind_ = Kind::scalar;
    std::string prefix_;
    std::string scalar_ = "null";
    std::vector<Json> children_;
};

} // namespace lacquer
