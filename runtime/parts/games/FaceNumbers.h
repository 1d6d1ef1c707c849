#pragma once

#include <cmath>
#include <cstdint>
#include <span>

namespace brushwalk {

/// The contents bits of Quake 2 and Quake 3.
namespace faceBits {
inline constexpr std::uint32_t solid = 0x1;
inline constexpr std::uint32_t window = 0x2;
inline constexpr std::uint32_t aux = 0x4;
inline constexpr std::uint32_t lava = 0x8;
inline constexpr std::uint32_t slime = 0x10;
inline constexpr std::uint32_t water = 0x20;
inline constexpr std::uint32_t mist = 0x40;
inline constexpr std::uint32_t areaPortal = 0x8000;
inline constexpr std::uint32_t playerClip = 0x10000;
inline constexpr std::uint32_t monsterClip = 0x20000;
/// Towards the game's +X. The five bits above it are for +Y, -X, -Y, up and down.
inline constexpr std::uint32_t firstCurrent = 0x40000;
inline constexpr std::uint32_t currents = 0xFC0000;
inline constexpr std::uint32_t origin = 0x1000000;
inline constexpr std::uint32_t detail = 0x8000000;
inline constexpr std::uint32_t translucent = 0x10000000;
inline constexpr std::uint32_t ladder = 0x20000000;
inline constexpr std::uint32_t quake3Translucent = 0x20000000;
inline constexpr std::uint32_t quake3Trigger = 0x40000000;
} // namespace faceBits

/// Quake 2's surface flags.
namespace faceFlags {
inline constexpr std::uint32_t sky = 0x4;
inline constexpr std::uint32_t warp = 0x8;
inline constexpr std::uint32_t twoThirdsOpaque = 0x20;
inline constexpr std::uint32_t seeThrough = 0x30;
inline constexpr std::uint32_t noDraw = 0x80;
inline constexpr std::uint32_t hint = 0x100;
inline constexpr std::uint32_t skip = 0x200;
} // namespace faceFlags

/// Of a face's contents, flags and value; 0 if it has not all three.
inline std::uint32_t bitsIn(std::span<const double> numbers, std::size_t index)
{
    const bool present = numbers.size() >= 3 && std::abs(numbers[index]) < 0x1p32;
    return present ? static_cast<std::uint32_t>(static_cast<std::int64_t>(numbers[index])) : 0;
}

} // namespace brushwalk
