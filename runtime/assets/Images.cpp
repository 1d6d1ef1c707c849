#include "runtime/assets/ByteReader.h"
#include "runtime/assets/TextureFile.h"
#include "runtime/base/Text.h"
#include "runtime/geometry/Vector.h"

#include <QBuffer>
#include <QImageReader>
#include <stb_image.h>

#include <cstring>

namespace brushwalk {
namespace {

void checkSize(const QSize& size)
{
    if (size.width() > largestImageSide || size.height() > largestImageSide) {
        throw ReadFailure(0, "is larger than " + std::to_string(largestImageSide) + " texels a side");
    }
}

/// Qt's own reader takes no compressed TGA, and stb's makes up the end of a file that is cut short.
QImage decodeTga(std::string_view bytes)
{
    struct Input {
        std::string_view rest;
        bool ranOut = false;
    };
    const stbi_io_callbacks callbacks{[](void* user, char* data, int size) {
                                          auto& input = *static_cast<Input*>(user);
                                          const std::size_t count = input.rest.copy(data, size);
                                          input.rest.remove_prefix(count);
                                          input.ranOut |= count == 0 && size > 0;
                                          return static_cast<int>(count);
                                      },
                                      [](void* user, int count) {
                                          std::string_view& rest = static_cast<Input*>(user)->rest;
                                          rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
                                      },
                                      [](void* user) { return static_cast<Input*>(user)->rest.empty() ? 1 : 0; }};
    int width = 0;
    int height = 0;
    int channels = 0;
    Input input{bytes};
    // The second byte is 0 or 1 in a TGA, and in none of stb's other formats.
    if (bytes.size() < 18 || (bytes[1] & ~1) != 0 ||
        stbi_info_from_callbacks(&callbacks, &input, &width, &height, &channels) == 0) {
        throw ReadFailure(0, "is not a TGA image");
    }
    checkSize({width, height});
    const bool isPacked = (bytes[2] & 8) != 0;
    const auto bytesEach = (static_cast<unsigned char>(bytes[16]) + 7U) / 8;
    input = {bytes, !isPacked && bytes.size() < 18 + std::size_t{bytesEach} * width * height};
    stbi_uc* const texels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, &channels, 4);
    QImage image(texels, width, height, QImage::Format_RGBA8888, stbi_image_free, texels);
    if (texels == nullptr || input.ranOut) {
        throw ReadFailure(0, "is cut short or damaged");
    }
    return image;
}

} // namespace

QImage decodeImage(std::string_view bytes, bool isTga)
{
    if (isTga) {
        return decodeTga(bytes);
    }
    const bool isJpeg = bytes.starts_with("\xFF\xD8");
    if (!isJpeg && !bytes.starts_with("\x89PNG") && !bytes.starts_with("BM")) {
        throw ReadFailure(0, "is not a PNG or a JPEG image");
    }
    QByteArray shared = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&shared);
    QImageReader reader(&buffer);
    checkSize(reader.size());
    // The JPEG reader fills a missing end with grey.
    const bool isWhole = !isJpeg || bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) != std::string_view::npos;
    QImage image = isWhole ? reader.read() : QImage();
    if (image.isNull()) {
        throw ReadFailure(0, "is cut short or damaged");
    }
    image.convertTo(QImage::Format_RGBA8888);
    return image;
}

bool isImageFile(const std::filesystem::path& path)
{
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".tga" ||
           extension == ".wal";
}

Result<QImage> loadImage(const std::filesystem::path& path)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        return std::unexpected(Problem{path.string(), 0, "cannot be found"});
    }
    const Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return std::unexpected(bytes.error());
    }
    return readingFile(path.string(),
                       [&] { return decodeImage(*bytes, equalIgnoringCase(path.extension().string(), ".tga")); });
}

QList<QRgb> colorsOf(std::string_view triples)
{
    QList<QRgb> colors;
    for (ByteReader reader(triples.substr(0, paletteSize)); reader.rest().size() >= 3;) {
        const std::uint32_t color = reader.number(3);
        colors.append(qRgb(qBlue(color), qGreen(color), qRed(color)));
    }
    // Quake's palette is rows of 16 shades, which grow lighter in the first half and darker in most of the second.
    for (int index = 0; triples.empty() && index < 256; ++index) {
        const int shade = 20 + 13 * (index >= 128 && index < 224 ? 15 - index % 16 : index % 16);
        colors.append(qRgb(shade, shade, shade));
    }
    return colors;
}

QImage imageFromIndices(std::string_view indices, const QSize& size, QList<QRgb> palette, bool holes)
{
    palette.resize(256, qRgb(0, 0, 0));
    if (holes) {
        // A transparent texel keeps a colour, which filtering blends into its neighbours. The average shows least.
        glm::dvec4 sum{0, 0, 0, 1e-9};
        for (const char index : indices) {
            const QRgb color = palette[static_cast<unsigned char>(index)];
            sum += index == '\xFF' ? glm::dvec4{0} : glm::dvec4{qRed(color), qGreen(color), qBlue(color), 1};
        }
        const glm::ivec4 average = sum / sum.w;
        palette[255] = qRgba(average.x, average.y, average.z, 0);
    }
    QImage image(size, QImage::Format_Indexed8);
    image.setColorTable(palette);
    for (int row = 0; row < size.height(); ++row) {
        std::memcpy(image.scanLine(row), indices.substr(static_cast<std::size_t>(row) * size.width()).data(),
                    size.width());
    }
    return image.convertToFormat(QImage::Format_ARGB32).convertToFormat(QImage::Format_RGBA8888);
}

} // namespace brushwalk
