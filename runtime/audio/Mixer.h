#pragma once

#include "runtime/audio/BuiltInSounds.h"
#include "runtime/geometry/Angles.h"

#include <variant>

namespace brushwalk {

/// A sound that is playing. It stops when it is destroyed, and must not outlive its mixer.
class Voice {
public:
    virtual ~Voice() = default;

    virtual void moveTo(const Vec3& position) = 0;
    virtual bool hasEnded() const = 0;
};

struct Playback {
    std::variant<BuiltInSound, std::filesystem::path> sound;
    /// Empty for a sound that comes from no place.
    std::optional<Vec3> position;
    /// The distance at which it has faded to nothing.
    double range = 0;
    double gain = 1;
    /// Multiplies the speed.
    double pitch = 1;
    bool loops = false;
    /// Seconds into a loop.
    double offset = 0;
};

/// Plays sounds in space, and all that the project knows of OpenAL. Use it from one thread.
class Mixer {
public:
    static constexpr int loopbackRate = 44100;

    /// The system's output, opened at the first call. Null if there is none.
    static Mixer* speakers();
    /// One that is heard only through `render`. Null if the library cannot do that.
    static std::unique_ptr<Mixer> loopback();
    ~Mixer();

    /// Each from 0 to 1.
    void setVolumes(double sounds, double music);
    void setListener(const Vec3& position, const Orientation& axes);

    /// A file is decoded on another thread, and starts at the first `update` after that.
    [[nodiscard]] std::unique_ptr<Voice> play(const Playback& playback);
    void playToEnd(const Playback& playback);
    /// Loops the file from so many seconds in. While anyone holds its voice, asking again gives the same one.
    [[nodiscard]] std::shared_ptr<Voice> playMusic(const std::filesystem::path& file, double offset);
    /// Starts to decode these files for playing from a place, and frees every other file that is not playing.
    void prepare(const std::set<std::filesystem::path>& files);

    /// Call it every frame. Returns the files that have turned out to be damaged inside, which `assetWarnings` cannot
    /// see. Those that it does name are only silent.
    std::vector<Problem> update();
    /// The next frames of a loopback mixer, left and right in turn. It waits until every file is decoded, so that
    /// the next `update` starts them.
    std::vector<float> render(int frames);

private:
    struct Device;
    class Clip;
    class Source;

    explicit Mixer(std::unique_ptr<Device> device);

    std::unique_ptr<Device> m_device;
};

} // namespace brushwalk
