#include "runtime/assets/ByteReader.h"
#include "runtime/assets/TextureFile.h"
#include "runtime/base/Text.h"

#include <array>

namespace brushwalk {
namespace {

constexpr std::uint32_t endOfList = 0xFFFFFFFF;
constexpr std::uint32_t indexedFormat = 1;
constexpr int deepestTxlFolder = 16;

/// Where each channel lies in a little-endian word. A channel of no bits is full.
struct PixelFormat {
    struct Channel {
        int shift = 0;
        int bits = 0;

        int of(std::uint32_t word) const
        {
            const std::uint32_t full = (1U << bits) - 1;
            return bits == 0 ? 255 : static_cast<int>((word >> shift & full) * 255 / full);
        }
    };

    std::size_t bytes = 0;
    Channel red;
    Channel green;
    Channel blue;
    Channel alpha;

    QRgb colorOf(std::uint32_t word) const
    {
        return qRgba(red.of(word), green.of(word), blue.of(word), alpha.of(word));
    }
};

const PixelFormat& formatNumbered(std::uint32_t number)
{
    static constexpr std::array<PixelFormat, 20> formats{{{},
                                                          {1},
                                                          {1, {0, 8}, {0, 8}, {0, 8}},
                                                          {2, {10, 5}, {5, 5}, {0, 5}},
                                                          {2, {0, 5}, {5, 5}, {10, 5}},
                                                          {2, {11, 5}, {5, 6}, {0, 5}},
                                                          {2, {0, 5}, {5, 6}, {11, 5}},
                                                          {2, {8, 4}, {4, 4}, {0, 4}, {12, 4}},
                                                          {2, {10, 5}, {5, 5}, {0, 5}, {15, 1}},
                                                          {3, {0, 8}, {8, 8}, {16, 8}},
                                                          {3, {16, 8}, {8, 8}, {0, 8}},
                                                          {},
                                                          {4, {24, 8}, {16, 8}, {8, 8}},
                                                          {4, {16, 8}, {8, 8}, {0, 8}},
                                                          {4, {8, 8}, {16, 8}, {24, 8}},
                                                          {4, {0, 8}, {8, 8}, {16, 8}},
                                                          {4, {24, 8}, {16, 8}, {8, 8}, {0, 8}},
                                                          {4, {16, 8}, {8, 8}, {0, 8}, {24, 8}},
                                                          {4, {8, 8}, {16, 8}, {24, 8}, {0, 8}},
                                                          {4, {0, 8}, {8, 8}, {16, 8}, {24, 8}}}};
    if (number >= formats.size() || formats.at(number).bytes == 0) {
        throw ReadFailure(0, "has pixel format " + std::to_string(number) + ", which Brushwalk does not read");
    }
    return formats.at(number);
}

/// A `GeBm` as far as its largest mip. An alpha map that follows it is passed over.
struct Bitmap {
    explicit Bitmap(std::string_view bytes)
    {
        ByteReader reader(bytes);
        if (reader.take(4) != "GeBm") {
            throw ReadFailure(0, "is not a Genesis3D bitmap");
        }
        reader.take(1);
        const std::uint32_t flags = reader.number(1);
        format = reader.number(1);
        reader.take(1);
        readSize(reader, flags);
        const std::size_t bytesEach = formatNumbered(format).bytes;
        if ((flags & 0x02) != 0) {
            colorKey = reader.number(bytesEach);
        }
        if ((flags & 0x08) != 0) {
            readPalette(reader);
        }
        if (reader.number(1) != 0) {
            throw ReadFailure(0, "is compressed, or lacks its full size");
        }
        texels = reader.take(bytesEach * size.width() * size.height());
    }

    void readSize(ByteReader& reader, std::uint32_t flags)
    {
        const auto next = [&](std::size_t width) { return static_cast<int>(reader.number(width)); };
        if ((flags & 0x01) != 0) {
            const int powers = next(1);
            size = {1 << (powers >> 4), 1 << (powers & 15)};
        } else {
            size.setWidth(next((flags & 0x20) != 0 ? 1 : 2));
            size.setHeight(next((flags & 0x20) != 0 ? 1 : 2));
        }
        if (size.isEmpty() || std::max(size.width(), size.height()) > largestImageSide) {
            throw ReadFailure(0, "has a damaged header");
        }
    }

    void readPalette(ByteReader& reader)
    {
        const std::uint32_t kind = reader.number(1);
        if ((kind & 0x40) != 0) {
            throw ReadFailure(0, "has a compressed palette");
        }
        const PixelFormat& entry = formatNumbered(kind & 0x1F);
        for (std::uint32_t left = (kind & 0x20) != 0 ? 256 : reader.number(1); left > 0; --left) {
            palette.append(entry.colorOf(reader.number(entry.bytes)));
        }
    }

    QImage image(bool holes) const
    {
        if (format == indexedFormat) {
            return imageFromIndices(texels, size, palette, holes);
        }
        const PixelFormat& layout = formatNumbered(format);
        QImage whole(size, QImage::Format_ARGB32);
        ByteReader reader(texels);
        for (int row = 0; row < size.height(); ++row) {
            for (int column = 0; column < size.width(); ++column) {
                const std::uint32_t word = reader.number(layout.bytes);
                whole.setPixel(column, row, layout.colorOf(word) & (word == colorKey ? 0xFFFFFFU : ~0U));
            }
        }
        return whole.convertToFormat(QImage::Format_RGBA8888);
    }

    QSize size;
    std::uint32_t format = 0;
    std::optional<std::uint32_t> colorKey;
    QList<QRgb> palette;
    std::string_view texels;
};

void addTexture(TextureFile& file, const std::string& name, std::string_view own,
                const std::shared_ptr<const std::string>& bytes)
{
    if (own.starts_with("BM")) {
        for (const bool isVariant : {false, true}) {
            file.textures.push_back(
                {isVariant ? "{" + name : name, [bytes, own] { return decodeImage(own, false); }, isVariant});
        }
        return;
    }
    // Index 255 is a hole only on a transparent face, which asks for it with Quake's "{".
    const Bitmap bitmap(own);
    for (const bool holes : {false, true}) {
        file.textures.push_back(
            {holes ? "{" + name : name, [bytes, bitmap, holes] { return bitmap.image(holes); }, holes});
    }
}

void readList(ByteReader& directory, int depth, TextureFile& file, const std::shared_ptr<const std::string>& bytes)
{
    if (depth > deepestTxlFolder) {
        throw ReadFailure(0, "has a damaged directory");
    }
    while (directory.number(4) != endOfList) {
        const std::string name = decodeText(directory.name(directory.number(4)));
        directory.take(8);
        const bool isFolder = (directory.number(4) & 2) != 0;
        const std::uint32_t size = directory.number(4);
        const std::uint32_t offset = directory.number(4);
        directory.take(directory.number(4));
        if (!isFolder && !name.empty()) {
            const Result<void> added =
                readingFile({}, [&] { addTexture(file, name, ByteReader(*bytes, offset).take(size), bytes); });
            if (!added) {
                file.warnings.push_back("the texture " + inQuotes(name) + " " + added.error().what +
                                        ", and is skipped");
            }
        }
        readList(directory, depth + 1, file, bytes);
    }
}

} // namespace

TextureFile readTxl(std::string bytes)
{
    const auto shared = std::make_shared<const std::string>(std::move(bytes));
    if (!shared->starts_with("VF00")) {
        throw ReadFailure(0, "is not a Genesis3D texture library");
    }
    ByteReader directory(*shared, ByteReader(*shared, 12).number(4));
    if (directory.take(8).substr(0, 4) != "DT01") {
        throw ReadFailure(0, "has a damaged directory");
    }
    TextureFile file;
    readList(directory, 0, file, shared);
    return file;
}

} // namespace brushwalk
