#pragma once

// The compiler reads this before every C++ file. GCC 12's library makes a path by widening each byte of a string, but
// turns a path back into UTF-8 (its bug 95048). This replaces that one conversion, so that names survive the round
// trip.
#include <filesystem>

namespace lacquer::platform {

/// Decodes UTF-8, or else the code page in which an older program would have written a file's name.
std::wstring decode_file_name(std::string_view name);

} // namespace lacquer::platform

template <>
inline auto std::filesystem::path::_S_convert<char>(const char* first, const char* last) {
    return lacquer::platform::decode_file_name({first, last});
}
