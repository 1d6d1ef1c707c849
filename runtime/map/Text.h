#pragma once

#include "runtime/base/Text.h"
#include "runtime/geometry/Vector.h"

#include <cstdint>

// A level's values, as people read them.

namespace brushwalk {

std::string readable(const Vec3& vector);
/// Bits in hexadecimal: "0x100".
std::string maskText(std::uint32_t bits);

} // namespace brushwalk
