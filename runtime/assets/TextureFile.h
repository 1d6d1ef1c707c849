#pragma once

#include "runtime/base/Problem.h"

#include <QImage>

#include <filesystem>
#include <functional>

namespace brushwalk {

/// The most texels along either side of an image.
inline constexpr int largestImageSide = 8192;

/// The bytes of 256 RGB triples.
inline constexpr std::size_t paletteSize = 768;

/// What a WAD, a TXL or an image file holds.
struct TextureFile {
    struct Texture {
        std::string name;
        /// It gives `QImage::Format_RGBA8888`, and throws ReadFailure.
        std::function<QImage()> decode;
        /// A variant of another, which is found by its name but not offered.
        bool isVariant = false;
    };

    std::vector<Texture> textures;
    /// The textures that were skipped, and the like.
    std::vector<std::string> warnings;
};

// These throw ReadFailure for a file of which nothing can be used.

/// `palette` is 256 RGB triples for a WAD2 that has none of its own, or empty.
TextureFile readWad(std::string bytes, std::string_view palette);
TextureFile readTxl(std::string bytes);
/// PNG, JPEG or, since that format has no signature, TGA where `isTga`.
QImage decodeImage(std::string_view bytes, bool isTga);

/// Reads a PNG, a JPEG or a TGA, as `QImage::Format_RGBA8888`.
Result<QImage> loadImage(const std::filesystem::path& path);
/// Those three, and a `.wal`.
bool isImageFile(const std::filesystem::path& path);

/// The colours of RGB triples. Without any, greys in which Quake's textures can still be made out.
QList<QRgb> colorsOf(std::string_view triples);

/// `indices` has a byte for each texel, top row first. With `holes`, index 255 is transparent.
QImage imageFromIndices(std::string_view indices, const QSize& size, QList<QRgb> palette, bool holes);

} // namespace brushwalk
