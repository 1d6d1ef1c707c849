#include "runtime/map/Text.h"

#include <array>
#include <charconv>

namespace brushwalk {

std::string readable(const Vec3& vector)
{
    return "(" + readable(vector.x) + ", " + readable(vector.y) + ", " + readable(vector.z) + ")";
}

std::string maskText(std::uint32_t bits)
{
    std::array<char, 8> digits{};
    return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), bits, 16).ptr);
}

} // namespace brushwalk
