#pragma once

// Only files named *_windows.cpp include this. It gives them the Windows API, and its UTF-16 text.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>

namespace lacquer::platform {

std::wstring to_utf16(std::string_view text, UINT code_page = CP_UTF8);
std::string to_utf8(std::wstring_view text);

} // namespace lacquer::platform
