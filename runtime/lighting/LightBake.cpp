#include "runtime/lighting/LightBake.h"

#include "runtime/assets/ByteReader.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace brushwalk {
namespace {

constexpr std::string_view bakeMagic = "BWLIGHT\n";
/// It must rise with any change to how sheets are laid out.
constexpr std::uint32_t bakeVersion = 1;
constexpr std::size_t checksumLength = 16;

std::string checksumOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Md5).toStdString();
}

template <typename Whole>
void append(std::string& bytes, Whole number)
{
    bytes.resize(bytes.size() + sizeof(Whole));
    qToLittleEndian(number, bytes.data() + bytes.size() - sizeof(Whole));
}

void appendLuxels(std::string& bytes, const std::vector<Color>& luxels)
{
    append(bytes, static_cast<std::uint32_t>(luxels.size()));
    for (const Color& luxel : luxels) {
        for (const std::uint8_t channel : {luxel.red, luxel.green, luxel.blue}) {
            bytes.push_back(static_cast<char>(channel));
        }
    }
}

template <typename Whole>
Whole takeWhole(ByteReader& reader)
{
    return qFromLittleEndian<Whole>(reader.take(sizeof(Whole)).data());
}

std::vector<Color> takeLuxels(ByteReader& reader)
{
    const std::string_view bytes = reader.take(std::size_t{3} * reader.number(4));
    const auto* next = reinterpret_cast<const std::uint8_t*>(bytes.data());
    std::vector<Color> all(bytes.size() / 3);
    for (Color& luxel : all) {
        luxel = {next[0], next[1], next[2]};
        next += 3;
    }
    return all;
}

} // namespace

std::string writeBake(const LightBake& bake)
{
    std::string bytes(bakeMagic);
    append(bytes, bakeVersion);
    append(bytes, bake.stamp);
    appendLuxels(bytes, bake.luxels);
    append(bytes, static_cast<std::uint32_t>(bake.layers.size()));
    for (const LightBake::Layer& layer : bake.layers) {
        append(bytes, layer.light);
        append(bytes, static_cast<std::uint32_t>(layer.gains.size()));
        for (const LightBake::Gain& gain : layer.gains) {
            append(bytes, gain.sheet);
            appendLuxels(bytes, gain.luxels);
        }
    }
    return bytes + checksumOf(bytes);
}

Result<LightBake> parseBake(std::string_view bytes, const std::string& file)
{
    return readingFile(file, [&] {
        if (!bytes.starts_with(bakeMagic)) {
            throw ReadFailure(0, "is not a file of baked light");
        }
        ByteReader reader(bytes, bakeMagic.size());
        if (const auto version = reader.number(4); version != bakeVersion) {
            throw ReadFailure(0, "is of version " + std::to_string(version) + ", and this program reads version " +
                                     std::to_string(bakeVersion));
        }
        LightBake bake{takeWhole<std::uint64_t>(reader), takeLuxels(reader)};
        for (auto layers = reader.number(4); layers > 0; --layers) {
            LightBake::Layer& layer = bake.layers.emplace_back(LightBake::Layer{takeWhole<Id>(reader)});
            for (auto gains = reader.number(4); gains > 0; --gains) {
                layer.gains.push_back({reader.number(4), takeLuxels(reader)});
            }
        }
        if (reader.rest().size() != checksumLength ||
            reader.rest() != checksumOf(bytes.substr(0, bytes.size() - checksumLength))) {
            throw ReadFailure(0, "is damaged");
        }
        return bake;
    });
}

} // namespace brushwalk
