#include "core/base/json_writer.h"

#include "core/base/files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace lacquer {

// Adding zero turns -0 into 0.
Json::Json(double value) : scalar_(std::isfinite(value) ? fmt::format("{}", value + 0.0) : "null") {}

Json::Json(bool value) : scalar_(value ? "true" : "false") {}

Json::Json(std::string_view value)
    : scalar_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::file_name(const std::filesystem::path& file) {
    const std::string name = with_forward_slashes(file);
    if (Json text(name); nlohmann::json::parse(text.scalar_) == name)
        return text;
    return object().set("bytes", array_of(std::vector<unsigned char>(name.begin(), name.end())));
}

Json Json::from_text(std::string_view text) {
    const auto convert = [](const auto& self, const nlohmann::json& value) -> Json {
        Json result(value.is_object() ? Kind::object : value.is_array() ? Kind::array : Kind::scalar);
        if (result.kind_ == Kind::scalar) {
            result.scalar_ = value.dump();
            return result;
        }
        for (const auto& item : value.items()) {
            if (value.is_object())
                result.set(item.key(), self(self, item.value()));
            else
                result.add(self(self, item.value()));
        }
        return result;
    };
    return convert(convert, nlohmann::json::parse(text));
}

Json& Json::set(std::string_view key, Json value) {
    value.prefix_ = Json(key).scalar_ + ": ";
    return add(std::move(value));
}

bool Json::has(std::string_view key) const {
    return std::ranges::count(children_, Json(key).scalar_ + ": ", &Json::prefix_) > 0;
}

Json& Json::add(Json value) {
    children_.push_back(std::move(value));
    return *this;
}

std::string Json::text() const {
    std::string out;
    print(out, 0);
    return out + "\n";
}

std::string Json::compact_text() const {
    return nlohmann::ordered_json::parse(text()).dump();
}

void Json::print(std::string& out, std::size_t indent) const {
    out += prefix_;
    if (kind_ == Kind::scalar) {
        out += scalar_;
        return;
    }
    const auto is_scalar = [](const Json& child) { return child.kind_ == Kind::scalar; };
    const bool one_line = empty() || (kind_ == Kind::array && std::ranges::all_of(children_, is_scalar));
    out += kind_ == Kind::array ? '[' : '{';
    for (const Json& child : children_) {
        if (&child != children_.data())
            out += one_line ? ", " : ",";
        if (!one_line)
            out.append("\n").append(indent + 2, ' ');
        child.print(out, indent + 2);
    }
    if (!one_line)
        out.append("\n").append(indent, ' ');
    out += kind_ == Kind::array ? ']' : '}';
}

} // namespace lacquer
