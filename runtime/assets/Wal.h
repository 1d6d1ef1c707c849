#pragma once

#include <QImage>

#include <cstdint>
#include <string_view>

// Quake 2's textures. All of these throw ReadFailure.

namespace brushwalk {

inline constexpr std::string_view colormapName = "pics/colormap.pcx";

struct WalHeader {
    explicit WalHeader(std::string_view bytes);

    QSize size;
    std::uint32_t firstMip = 0;
    // What a face with this texture has, unless the map gives it numbers of its own.
    std::uint32_t flags = 0;
    std::uint32_t contents = 0;
    std::uint32_t value = 0;
};

/// `palette` is 256 RGB triples, or empty for grey.
QImage decodeWal(std::string_view bytes, std::string_view palette);

/// The 256 RGB triples that end an 8-bit PCX.
std::string paletteOfPcx(std::string_view bytes);

} // namespace brushwalk
