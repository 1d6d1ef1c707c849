#include "runtime/audio/Mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <al.h>
#include <alc.h>
#include <alext.h>

#include <functional>
#include <future>
#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Within this share of its range, a sound is at its loudest.
constexpr double fullVolumeShare = 0.1;
/// More at once would only be noise.
constexpr std::size_t mostOneShots = 24;

} // namespace

/// A sound in OpenAL's hands, or on its way there.
class Mixer::Clip {
public:
    explicit Clip(BuiltInSound sound) { upload(synthesize(sound)); }
    Clip(const fs::path& file, bool isMono)
        : m_decoding(std::async([file, isMono]() -> Result<Sound> {
              const Result<std::string> bytes = readSoundFile(file);
              Result<Sound> sound = bytes ? decodeSound(*bytes, file.string()) : Sound();
              if (sound && isMono) {
                  sound->mixToMono();
              }
              return sound;
          }))
    {
    }
    ~Clip() { alDeleteBuffers(1, &m_buffer); }
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;

    bool isReady() const { return !m_decoding.valid(); }
    /// 0 for silence.
    ALuint buffer() const { return m_buffer; }
    double seconds() const { return m_seconds; }

    void wait() const
    {
        if (!isReady()) {
            m_decoding.wait();
        }
    }

    /// Takes the sound over from its thread, if that has just finished.
    Result<void> collect()
    {
        if (isReady() || m_decoding.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
            return {};
        }
        const Result<Sound> sound = m_decoding.get();
        if (!sound) {
            return std::unexpected(sound.error());
        }
        if (!sound->samples.empty()) {
            upload(*sound);
        }
        return {};
    }

private:
    void upload(const Sound& sound)
    {
        m_seconds = sound.seconds();
        alGenBuffers(1, &m_buffer);
        alBufferData(m_buffer, sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound.samples.data(),
                     static_cast<ALsizei>(sound.samples.size() * sizeof(std::int16_t)), sound.rate);
    }

    std::future<Result<Sound>> m_decoding;
    ALuint m_buffer = 0;
    double m_seconds = 0;
};

struct Mixer::Device {
    /// A file that is saved anew is another.
    struct File {
        fs::path path;
        fs::file_time_type written;
        bool isMono = false;

        auto operator<=>(const File&) const = default;
    };

    /// Null if the device is, or gives no context.
    static std::unique_ptr<Mixer> mixerOn(ALCdevice* opened, const ALCint* attributes)
    {
        auto device = std::make_unique<Device>();
        device->handle.reset(opened);
        device->context.reset(opened != nullptr ? alcCreateContext(opened, attributes) : nullptr);
        return std::unique_ptr<Mixer>(device->context ? new Mixer(std::move(device)) : nullptr);
    }

    /// OpenAL's calls go to one context for the whole program, which may have several mixers.
    void select() const { alcMakeContextCurrent(context.get()); }

    std::shared_ptr<Clip> clipOf(const fs::path& path, bool isMono)
    {
        std::error_code missing;
        std::shared_ptr<Clip>& clip = files[{path, fs::last_write_time(path, missing), isMono}];
        return clip = clip ? clip : std::make_shared<Clip>(path, isMono);
    }

    std::shared_ptr<Clip> clipOf(const Playback& playback)
    {
        if (const auto* const path = std::get_if<fs::path>(&playback.sound)) {
            return clipOf(*path, playback.position.has_value());
        }
        const auto sound = std::get<BuiltInSound>(playback.sound);
        std::shared_ptr<Clip>& clip = builtIn[sound];
        return clip = clip ? clip : std::make_shared<Clip>(sound);
    }

    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> handle{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
    std::map<BuiltInSound, std::shared_ptr<Clip>> builtIn;
    std::map<File, std::shared_ptr<Clip>> files;
    std::set<Source*> sources;
    std::vector<std::unique_ptr<Voice>> oneShots;
    std::weak_ptr<Source> music;
    double soundVolume = 1;
    double musicVolume = 1;
};

class Mixer::Source : public Voice {
public:
    Source(Device& device, const Playback& playback, bool isMusic)
        : m_device(device), m_clip(device.clipOf(playback)), m_playback(playback), m_isMusic(isMusic)
    {
        device.sources.insert(this);
        startIfReady();
    }
    ~Source() override
    {
        m_device.sources.erase(this);
        m_device.select();
        if (m_name != 0) {
            alDeleteSources(1, &m_name);
        }
    }
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    void moveTo(const Vec3& position) override
    {
        m_playback.position = position;
        m_device.select();
        apply();
    }

    bool hasEnded() const override
    {
        ALint state = AL_STOPPED;
        if (m_name != 0) {
            m_device.select();
            alGetSourcei(m_name, AL_SOURCE_STATE, &state);
        }
        return m_hasStarted && state == AL_STOPPED;
    }

    bool plays(const Clip& clip) const { return m_clip.get() == &clip; }

    void startIfReady()
    {
        if (!m_clip->isReady() || std::exchange(m_hasStarted, true) || m_clip->buffer() == 0) {
            return;
        }
        alGenSources(1, &m_name);
        if (m_name == 0) {
            return;
        }
        alSourcei(m_name, AL_BUFFER, static_cast<ALint>(m_clip->buffer()));
        alSourcei(m_name, AL_LOOPING, m_playback.loops ? AL_TRUE : AL_FALSE);
        alSourcei(m_name, AL_SOURCE_RELATIVE, m_playback.position ? AL_FALSE : AL_TRUE);
        alSourcei(m_name, AL_DIRECT_CHANNELS_SOFT, m_isMusic ? AL_TRUE : AL_FALSE);
        set(AL_PITCH, m_playback.pitch);
        set(AL_SEC_OFFSET, std::fmod(m_playback.offset, m_clip->seconds()));
        if (m_playback.position) {
            set(AL_REFERENCE_DISTANCE, m_playback.range * fullVolumeShare);
            set(AL_MAX_DISTANCE, m_playback.range);
            // A point would leap from ear to ear as the listener passes through it.
            set(AL_SOURCE_RADIUS, m_playback.range * fullVolumeShare / 4);
        }
        apply();
        alSourcePlay(m_name);
    }

    /// Hands over what can change while it plays.
    void apply() const
    {
        if (m_name != 0) {
            const glm::vec3 place = m_playback.position.value_or(Vec3{0});
            alSource3f(m_name, AL_POSITION, place.x, place.y, place.z);
            set(AL_GAIN, m_playback.gain * (m_isMusic ? m_device.musicVolume : m_device.soundVolume));
        }
    }

private:
    void set(ALenum property, double value) const { alSourcef(m_name, property, static_cast<float>(value)); }

    Device& m_device;
    std::shared_ptr<Clip> m_clip;
    Playback m_playback;
    bool m_isMusic;
    bool m_hasStarted = false;
    /// 0 until it starts, and if OpenAL has no source left.
    ALuint m_name = 0;
};

Mixer* Mixer::speakers()
{
    static const std::unique_ptr<Mixer> mixer = Device::mixerOn(alcOpenDevice(nullptr), nullptr);
    return mixer.get();
}

std::unique_ptr<Mixer> Mixer::loopback()
{
    constexpr std::array<ALCint, 7> format{ALC_FORMAT_CHANNELS_SOFT,
                                           ALC_STEREO_SOFT,
                                           ALC_FORMAT_TYPE_SOFT,
                                           ALC_FLOAT_SOFT,
                                           ALC_FREQUENCY,
                                           loopbackRate,
                                           0};
    return Device::mixerOn(alcLoopbackOpenDeviceSOFT(nullptr), format.data());
}

Mixer::Mixer(std::unique_ptr<Device> device) : m_device(std::move(device))
{
    m_device->select();
    alDistanceModel(AL_LINEAR_DISTANCE_CLAMPED);
}

Mixer::~Mixer()
{
    m_device->select();
}

void Mixer::setVolumes(double sounds, double music)
{
    m_device->select();
    // Squared, so that equal steps of a setting sound about equal.
    m_device->soundVolume = sounds * sounds;
    m_device->musicVolume = music * music;
    std::ranges::for_each(m_device->sources, &Source::apply);
}

void Mixer::setListener(const Vec3& position, const Orientation& axes)
{
    m_device->select();
    const glm::vec3 place = position;
    const glm::vec3 forward = axes.forward;
    const glm::vec3 up = axes.up;
    alListener3f(AL_POSITION, place.x, place.y, place.z);
    alListenerfv(AL_ORIENTATION, std::array{forward.x, forward.y, forward.z, up.x, up.y, up.z}.data());
}

std::unique_ptr<Voice> Mixer::play(const Playback& playback)
{
    m_device->select();
    return std::make_unique<Source>(*m_device, playback, false);
}

void Mixer::playToEnd(const Playback& playback)
{
    if (m_device->oneShots.size() == mostOneShots) {
        m_device->oneShots.erase(m_device->oneShots.begin());
    }
    m_device->oneShots.push_back(play(playback));
}

std::shared_ptr<Voice> Mixer::playMusic(const fs::path& file, double offset)
{
    m_device->select();
    std::shared_ptr<Source> voice = m_device->music.lock();
    if (!voice || !voice->plays(*m_device->clipOf(file, false))) {
        voice = std::make_shared<Source>(*m_device, Playback{.sound = file, .loops = true, .offset = offset}, true);
        m_device->music = voice;
    }
    return voice;
}

void Mixer::prepare(const std::set<fs::path>& files)
{
    m_device->select();
    std::vector<std::shared_ptr<Clip>> kept;
    std::ranges::transform(files, std::back_inserter(kept),
                           [this](const fs::path& file) { return m_device->clipOf(file, true); });
    std::erase_if(m_device->files, [](const auto& entry) { return entry.second.use_count() == 1; });
}

std::vector<Problem> Mixer::update()
{
    m_device->select();
    std::vector<Problem> damaged;
    for (const auto& [file, clip] : m_device->files) {
        if (const Result<void> sound = clip->collect(); !sound) {
            damaged.push_back({sound.error().file, 0, sound.error().what + "; the sound is skipped"});
        }
    }
    std::ranges::for_each(m_device->sources, &Source::startIfReady);
    std::erase_if(m_device->oneShots, std::mem_fn(&Voice::hasEnded));
    return damaged;
}

std::vector<float> Mixer::render(int frames)
{
    std::ranges::for_each(m_device->files, [](const auto& entry) { entry.second->wait(); });
    std::vector<float> samples(2 * static_cast<std::size_t>(frames));
    alcRenderSamplesSOFT(m_device->handle.get(), samples.data(), frames);
    return samples;
}

} // namespace brushwalk
