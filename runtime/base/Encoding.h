#pragma once

#include <string>
#include <string_view>

namespace brushwalk {

bool isAscii(std::string_view bytes);

/// UTF-8 from UTF-8 or from UTF-16 with its byte-order mark. Bytes that are neither are read as Windows-1252.
std::string decodeText(std::string_view bytes);

} // namespace brushwalk
