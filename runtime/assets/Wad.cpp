#include "runtime/assets/ByteReader.h"
#include "runtime/assets/TextureFile.h"
#include "runtime/base/Text.h"

namespace brushwalk {
namespace {

constexpr std::size_t entrySize = 32;

struct Lump {
    std::string name;
    std::size_t offset = 0;
    char type = 0;
    bool isCompressed = false;
};

std::vector<Lump> lumpsOf(std::string_view bytes)
{
    ByteReader header(bytes, 4);
    const std::size_t count = header.number(4);
    ByteReader directory(ByteReader(bytes, header.number(4)).take(count * entrySize));
    std::vector<Lump> lumps(count);
    for (Lump& lump : lumps) {
        lump.offset = directory.number(4);
        directory.take(8);
        lump.type = directory.take(1)[0];
        lump.isCompressed = directory.take(3)[0] != 0;
        lump.name = decodeText(directory.name(16));
    }
    return lumps;
}

TextureFile::Texture textureOf(const Lump& lump, const std::shared_ptr<const std::string>& bytes, QList<QRgb> palette)
{
    if (lump.isCompressed) {
        throw ReadFailure(0, "is compressed");
    }
    const std::string_view own = ByteReader(*bytes, lump.offset).rest();
    ByteReader header(own, 16);
    const std::size_t width = header.number(4);
    const std::size_t height = header.number(4);
    const std::size_t firstMip = header.number(4);
    if (std::min(width, height) == 0 || std::max(width, height) > largestImageSide || firstMip == 0) {
        throw ReadFailure(0, "has a damaged header");
    }
    const std::string_view indices = ByteReader(own, firstMip).take(width * height);
    if (lump.type == 'C') {
        header.take(8);
        ByteReader end(own, header.number(4) + (width / 8) * (height / 8));
        palette = colorsOf(end.take(std::size_t{3} * end.number(2)));
    }
    const QSize size(static_cast<int>(width), static_cast<int>(height));
    return {lump.name, [bytes, indices, size, palette, holes = lump.name.starts_with('{')] {
                return imageFromIndices(indices, size, palette, holes);
            }};
}

} // namespace

TextureFile readWad(std::string bytes, std::string_view palette)
{
    const auto shared = std::make_shared<const std::string>(std::move(bytes));
    if (!shared->starts_with("WAD2") && !shared->starts_with("WAD3")) {
        throw ReadFailure(0, "is not a WAD2 or WAD3 file");
    }
    const std::vector<Lump> lumps = lumpsOf(*shared);
    if (const auto own = std::ranges::find(lumps, '@', &Lump::type);
        own != lumps.end() && own->offset + paletteSize <= shared->size() && shared->starts_with("WAD2")) {
        palette = std::string_view(*shared).substr(own->offset, paletteSize);
    }
    TextureFile file;
    const bool hasPalette = palette.size() >= paletteSize;
    if (!hasPalette && std::ranges::count(lumps, 'D', &Lump::type) > 0) {
        file.warnings.emplace_back("is shown in grey, since there is no palette.lmp beside it or beside the map");
    }
    const QList<QRgb> colors = colorsOf(hasPalette ? palette : "");
    for (const Lump& lump : lumps) {
        if ((lump.type != 'D' && lump.type != 'C') || lump.name.empty()) {
            continue;
        }
        if (Result<TextureFile::Texture> texture = readingFile({}, [&] { return textureOf(lump, shared, colors); })) {
            file.textures.push_back(std::move(*texture));
        } else {
            file.warnings.push_back("the texture " + inQuotes(lump.name) + " " + texture.error().what +
                                    ", and is skipped");
        }
    }
    return file;
}

} // namespace brushwalk
