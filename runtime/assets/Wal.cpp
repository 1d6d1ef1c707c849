#include "runtime/assets/Wal.h"

#include "runtime/assets/ByteReader.h"
#include "runtime/assets/TextureFile.h"

namespace brushwalk {

WalHeader::WalHeader(std::string_view bytes)
{
    constexpr std::size_t headerSize = 100;
    constexpr std::size_t nameSize = 32;
    ByteReader header(ByteReader(bytes).take(headerSize), nameSize);
    const std::uint32_t width = header.number(4);
    const std::uint32_t height = header.number(4);
    firstMip = header.number(4);
    // Three smaller mips, and the name of an animation's next frame.
    header.take(12 + nameSize);
    flags = header.number(4);
    contents = header.number(4);
    value = header.number(4);
    // The format has no signature, so these are all that tells it from another file.
    if (std::min(width, height) == 0 || firstMip < headerSize) {
        throw ReadFailure(0, "has a damaged header");
    }
    if (std::max(width, height) > largestImageSide) {
        throw ReadFailure(0, "is damaged, or larger than " + std::to_string(largestImageSide) + " texels a side");
    }
    size = {static_cast<int>(width), static_cast<int>(height)};
}

QImage decodeWal(std::string_view bytes, std::string_view palette)
{
    const WalHeader header(bytes);
    const std::size_t count = static_cast<std::size_t>(header.size.width()) * header.size.height();
    return imageFromIndices(ByteReader(bytes, header.firstMip).take(count), header.size, colorsOf(palette), false);
}

std::string paletteOfPcx(std::string_view bytes)
{
    constexpr std::size_t headerSize = 128;
    constexpr char paletteMark = 12;
    if (bytes.size() < 4 || bytes[0] != 10 || bytes[3] != 8) {
        throw ReadFailure(0, "is not an 8-bit PCX image");
    }
    if (bytes.size() <= headerSize + paletteSize || bytes[bytes.size() - paletteSize - 1] != paletteMark) {
        throw ReadFailure(0, "is cut short, or has no palette");
    }
    return std::string(bytes.substr(bytes.size() - paletteSize));
}

} // namespace brushwalk
