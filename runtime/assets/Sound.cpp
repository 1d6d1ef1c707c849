#include "runtime/assets/Sound.h"

#include "runtime/base/Limits.h"
#include "runtime/base/Text.h"
#include "runtime/map/AssetPath.h"

#include <QtEndian>

#include <sndfile.h>

#include <cmath>
#include <cstdio>
#include <numeric>
#include <utility>

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

/// Whether the file ends with the whole of a page that ends a stream. Taggers may have put more behind that.
bool endsAsOggDoes(std::string_view bytes)
{
    constexpr std::size_t headerBytes = 27;
    constexpr int endOfStream = 4;
    const std::string_view page = bytes.substr(std::min(bytes.rfind("OggS\0"sv), bytes.size()));
    if (page.size() < headerBytes || (page[5] & endOfStream) == 0) {
        return false;
    }
    const std::size_t segments = static_cast<unsigned char>(page[headerBytes - 1]);
    const std::string_view sizes = page.substr(headerBytes, segments);
    return page.size() >=
           std::accumulate(sizes.begin(), sizes.end(), headerBytes + segments,
                           [](std::size_t sum, char size) { return sum + static_cast<unsigned char>(size); });
}

bool endsAsWavDoes(std::string_view bytes)
{
    // A program that writes to a pipe cannot go back, and leaves a size of about 2 or 4 GiB. Some count the header too.
    const std::size_t stated = qFromLittleEndian<quint32>(bytes.data() + 4);
    return stated <= bytes.size() || stated > maxFileBytes;
}

/// libsndfile, reading from memory. Every function throws ReadFailure.
class SoundReader {
public:
    explicit SoundReader(std::string_view bytes) : m_bytes(bytes)
    {
        // libsndfile knows many more formats, whose readers a stranger's file should not reach.
        const bool isWav = bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WAVE";
        if (!isWav && !bytes.starts_with("OggS")) {
            throw ReadFailure(0, "is neither a WAV nor an Ogg sound");
        }
        if (!(isWav ? endsAsWavDoes(bytes) : endsAsOggDoes(bytes))) {
            throw ReadFailure(0, "is damaged: it is cut short");
        }
        m_file.reset(sf_open_virtual(&m_access, SFM_READ, &m_info, this));
        if (!m_file || m_info.frames <= 0) {
            throw ReadFailure(0, "is damaged: it holds no sound that can be decoded");
        }
        if (m_info.channels > 2) {
            throw ReadFailure(0, "has " + std::to_string(m_info.channels) + " channels; a sound is mono or stereo");
        }
        if (m_info.samplerate < 1000 || m_info.samplerate > 384000) {
            throw ReadFailure(0, "has a sample rate that is not from 1 to 384 kHz");
        }
        if (static_cast<std::size_t>(m_info.frames) > Sound::mostSamples / m_info.channels) {
            throw ReadFailure(0, "is too long: a sound has at most " + std::to_string(Sound::mostSamples) + " samples");
        }
    }

    Sound decode()
    {
        Sound sound{m_info.samplerate, m_info.channels};
        const auto stated = static_cast<std::size_t>(m_info.frames * m_info.channels);
        // By way of floats, since libsndfile wraps the peaks of a loud Ogg around when it makes integers.
        std::array<float, 8192> block{};
        while (sound.samples.size() < stated) {
            const sf_count_t count = sf_read_float(m_file.get(), block.data(), block.size());
            if (count <= 0) {
                break;
            }
            for (const float sample : std::span(block).first(count)) {
                sound.samples.push_back(
                    static_cast<std::int16_t>(std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F) * 32767));
            }
        }
        // Encoders differ by a packet in how they count the first and the last.
        if (sound.samples.empty() || sound.samples.size() + block.size() < stated) {
            throw ReadFailure(0, "is damaged: only a part of it can be decoded");
        }
        return sound;
    }

private:
    static SoundReader& of(void* self) { return *static_cast<SoundReader*>(self); }
    static sf_count_t length(void* self) { return std::ssize(of(self).m_bytes); }
    static sf_count_t tell(void* self) { return of(self).m_position; }
    static sf_count_t seek(sf_count_t offset, int whence, void* self)
    {
        const sf_count_t from = whence == SEEK_CUR ? tell(self) : (whence == SEEK_END ? length(self) : 0);
        return of(self).m_position = from + std::clamp(offset, -from, length(self) - from);
    }
    static sf_count_t read(void* into, sf_count_t count, void* self)
    {
        const auto copied = static_cast<sf_count_t>(
            of(self).m_bytes.copy(static_cast<char*>(into), std::max<sf_count_t>(count, 0), tell(self)));
        of(self).m_position += copied;
        return copied;
    }

    std::string_view m_bytes;
    sf_count_t m_position = 0;
    SF_VIRTUAL_IO m_access{length, seek, read, nullptr, tell};
    SF_INFO m_info{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> m_file{nullptr, sf_close};
};

} // namespace

void Sound::mixToMono()
{
    if (std::exchange(channels, 1) == 2) {
        for (std::size_t frame = 0; frame < samples.size() / 2; ++frame) {
            samples[frame] = static_cast<std::int16_t>((samples[2 * frame] + samples[2 * frame + 1]) / 2);
        }
        samples.resize(samples.size() / 2);
    }
}

Result<Sound> decodeSound(std::string_view bytes, const std::string& file)
{
    return withinMemory(file, [&] { return readingFile(file, [&] { return SoundReader(bytes).decode(); }); });
}

Result<std::string> readSoundFile(const std::filesystem::path& path)
{
    // A map may name a pipe or a device, which would never end.
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
        return std::unexpected(Problem{path.string(), 0, "is a device or a pipe, and not a sound"});
    }
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return bytes;
    }
    return readingFile(path.string(), [&] {
        static_cast<void>(SoundReader(*bytes));
        return std::move(*bytes);
    });
}

std::filesystem::path soundPathOf(const Map& map, const Entity& entity)
{
    return assetPathIn(map, entity.definition().isSound() ? entity.file() : "");
}

std::filesystem::path musicPathOf(const Map& map)
{
    return assetPathIn(map, map.look().music);
}

std::set<std::filesystem::path> soundPathsOf(const Map& map)
{
    std::set<std::filesystem::path> paths{musicPathOf(map)};
    for (const auto& [id, entity] : map.entities()) {
        if (entity->properties.contains("file") && !map.isOmitted(*entity)) {
            paths.insert(soundPathOf(map, *entity));
        }
    }
    paths.erase(std::filesystem::path());
    return paths;
}

} // namespace brushwalk
