#pragma once

#include <QBuffer>
#include <QImage>

// Small files in other people's formats, made byte by byte.

namespace brushwalk::test {

/// Little-endian.
inline QByteArray field(qsizetype value, int width = 4)
{
    QByteArray bytes;
    for (int index = 0; index < width; ++index) {
        bytes.append(static_cast<char>(value >> (8 * index)));
    }
    return bytes;
}

/// Index i is (i, 255 - i, 7).
inline QByteArray samplePalette()
{
    QByteArray palette;
    for (int index = 0; index < 256; ++index) {
        palette += field(index, 1) + field(255 - index, 1) + field(7, 1);
    }
    return palette;
}

/// Textures 16 wide and 8 high, whose texel n has the index 128 + n.
inline QByteArray sampleWad(int version, const QByteArrayList& names)
{
    QByteArray lumps;
    QByteArray directory;
    for (const QByteArray& name : names) {
        QByteArray lump =
            name.leftJustified(16, '\0') + field(16) + field(8) + field(40) + field(168) + field(200) + field(208);
        for (int texel = 0; texel < 128 + 32 + 8 + 2; ++texel) {
            lump += field(128 + texel, 1);
        }
        lump += version == 3 ? field(256, 2) + samplePalette() : "";
        directory += field(12 + lumps.size()) + field(lump.size()) + field(lump.size()) + (version == 3 ? "C" : "D") +
                     field(0, 3) + name.leftJustified(16, '\0');
        lumps += lump;
    }
    return "WAD" + QByteArray::number(version) + field(names.size()) + field(12 + lumps.size()) + lumps + directory;
}

/// One texture, "rock", of 2 by 2 texels in this pixel format.
inline QByteArray sampleTxl(int format, const QByteArray& texels)
{
    QByteArray palette = field(0x20 | 9, 1) + samplePalette();
    const QByteArray bitmap = "GeBm" + field(0x40, 1) + field(format == 1 ? 9 : 1, 1) + field(format, 1) + field(0, 1) +
                              field(0x11, 1) + (format == 1 ? palette : "") + field(0, 1) + texels + field(0x0F, 1);
    const auto entry = [](const QByteArray& name, int attributes, qsizetype size) {
        return field(0) + field(name.size() + 1) + name + '\0' + QByteArray(8, '\0') + field(attributes) + field(size) +
               field(24) + field(0);
    };
    const QByteArray lists = entry("", 2, 0) + entry("rock", 0, bitmap.size()) + field(-1) + field(-1) + field(-1);
    return "VF00" + field(0) + field(0) + field(24 + bitmap.size()) + field(0) + field(0) + bitmap + "DT01" +
           field(lists.size() + 8) + lists;
}

/// 2 by 2, bottom row first and run-length packed: red below, blue above.
inline QByteArray sampleTga()
{
    return QByteArray::fromHex("00000a000000000000000000020002001800"
                               "810000ff"
                               "81ff0000");
}

/// 16 wide and 8 high, and texel n has the index 128 + n.
inline QByteArray sampleWal(qsizetype contents = 0, qsizetype flags = 0, qsizetype value = 0)
{
    QByteArray bytes = QByteArray(32, '\0') + field(16) + field(8) + field(100) + field(228) + field(260) + field(268) +
                       QByteArray(32, '\0') + field(flags) + field(contents) + field(value);
    for (int texel = 0; texel < 128 + 32 + 8 + 2; ++texel) {
        bytes += field(128 + texel, 1);
    }
    return bytes;
}

/// One texel, and the palette.
inline QByteArray samplePcx(const QByteArray& palette = samplePalette())
{
    return QByteArray::fromHex("0a050108").leftJustified(128, '\0') + field(0, 1) + field(12, 1) + palette;
}

/// Names and bytes.
using Members = QList<std::pair<QByteArray, QByteArray>>;

inline QByteArray samplePak(const Members& members)
{
    QByteArray data;
    QByteArray directory;
    for (const auto& [name, bytes] : members) {
        directory += name.leftJustified(56, '\0') + field(12 + data.size()) + field(bytes.size());
        data += bytes;
    }
    return "PACK" + field(12 + data.size()) + field(directory.size()) + data + directory;
}

inline std::uint32_t crc32Of(QByteArrayView bytes)
{
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320U : 0);
        }
    }
    return ~crc;
}

/// A ZIP. No member may be empty.
inline QByteArray samplePk3(const Members& members, bool deflated = true)
{
    QByteArray data;
    QByteArray directory;
    for (const auto& [name, bytes] : members) {
        // Qt puts a length and zlib's header before the stream, and a checksum after it.
        const QByteArray packed = deflated ? qCompress(bytes).sliced(6).chopped(4) : bytes;
        const QByteArray header = field(20, 2) + field(0, 2) + field(deflated ? 8 : 0, 2) + field(0) +
                                  field(crc32Of(bytes)) + field(packed.size()) + field(bytes.size()) +
                                  field(name.size(), 2) + field(0, 2);
        directory += "PK\1\2" + field(20, 2) + header + QByteArray(10, '\0') + field(data.size()) + name;
        data += "PK\3\4" + header + name + packed;
    }
    return data + directory + "PK\5\6" + field(0) + field(members.size(), 2).repeated(2) + field(directory.size()) +
           field(data.size()) + field(0, 2);
}

inline QByteArray encoded(const QImage& image, const char* format = "PNG")
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    image.save(&buffer, format);
    return bytes;
}

inline QImage plainImage(const QColor& color, const QSize& size = {16, 16})
{
    QImage image(size, QImage::Format_ARGB32);
    image.fill(color);
    return image;
}

/// Two upright squares that face +Z, each a mesh: from (-1, 0, 0) to (1, 1, 0), and from (0, 1, 1) to (1, 2, 1).
/// They take the material "paint" from `paint.mtl`.
inline QByteArray sampleObj()
{
    return "mtllib paint.mtl\nvt 0 0\no low\nv -1 0 0\nv 1 0 0\nv 1 1 0\nv -1 1 0\nusemtl paint\nf 1/1 2/1 3/1 4/1\n"
           "o high\nv 0 1 1\nv 1 1 1\nv 1 2 1\nv 0 2 1\nusemtl paint\nf 5/1 6/1 7/1 8/1\n";
}

/// A triangle with corners at the origin, +X and +Y, under a node that doubles it and lifts it by 3.
inline QByteArray sampleGltf(bool binary)
{
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    const QByteArray data(reinterpret_cast<const char*>(corners.data()), sizeof(corners));
    QByteArray json = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [2, 2, 2], "translation": [0, 3, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36)";
    if (!binary) {
        return json + R"(, "uri": "data:application/octet-stream;base64,)" + data.toBase64() + R"("}]})";
    }
    json += "}]}";
    json = json.leftJustified((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + field(2) + field(28 + json.size() + data.size()) + field(json.size()) + "JSON" + json +
           field(data.size()) + "BIN" + '\0' + data;
}

} // namespace brushwalk::test
