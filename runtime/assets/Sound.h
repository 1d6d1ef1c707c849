#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// Decoded audio.
struct Sound {
    /// Of all channels together: 25 minutes of stereo at 44.1 kHz.
    static constexpr std::size_t mostSamples = std::size_t{1} << 27;

    /// Frames a second.
    int rate = 44100;
    /// 1 or 2.
    int channels = 1;
    /// Interleaved.
    std::vector<std::int16_t> samples;

    double seconds() const { return static_cast<double>(samples.size()) / channels / rate; }
    /// Only a sound of one channel can come from a place.
    void mixToMono();
};

/// WAV, Ogg Vorbis or Ogg Opus, by content. `file` is for messages.
Result<Sound> decodeSound(std::string_view bytes, const std::string& file);
/// The file's bytes, if it is a whole sound as far as can be told without decoding it.
Result<std::string> readSoundFile(const std::filesystem::path& path);

/// Empty for an entity that plays no file.
std::filesystem::path soundPathOf(const Map& map, const Entity& entity);
std::filesystem::path musicPathOf(const Map& map);
/// The music, and the files of the sounds that are in play.
std::set<std::filesystem::path> soundPathsOf(const Map& map);

} // namespace brushwalk
