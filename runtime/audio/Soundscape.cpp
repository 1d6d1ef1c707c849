#include "runtime/audio/Soundscape.h"

#include "runtime/map/Properties.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr double moverRange = 1400;
constexpr std::size_t mostMotors = 6;

Playback playbackOf(const Map& map, const Entity& entity)
{
    const Properties given(entity);
    Playback playback{.sound = soundPathOf(map, entity),
                      .position = entity.origin(),
                      .range = given.number("range"),
                      .gain = given.number("volume"),
                      .loops = given.isOn("loop")};
    if (entity.file().empty()) {
        const std::vector<std::string_view>& names = entity.definition().key("builtIn")->choices;
        playback.sound = static_cast<BuiltInSound>(std::ranges::find(names, given.text("builtIn")) - names.begin());
    }
    return playback;
}

bool isMachine(const Simulation& simulation, const Part& part)
{
    return part.isMover() && simulation.map().entity(part.id)->role() != Role::Actor;
}

/// A long platform is heard from its nearest end.
Vec3 nearestPointOf(const Part& part, const Pose& pose, const Vec3& ear)
{
    const Bounds box = pose.apply(part.drawn);
    return glm::clamp(ear, box.min, box.max);
}

std::optional<BuiltInSound> ownSoundOf(const Event& event)
{
    using enum Event::Kind;
    switch (event.kind) {
    case Footstep:
        return BuiltInSound::Step;
    case Landing:
        return BuiltInSound::Landing;
    case Splash:
        return BuiltInSound::Splash;
    case Item:
        return BuiltInSound::Pickup;
    case Checkpoint:
        return BuiltInSound::Checkpoint;
    case Locked:
        return BuiltInSound::Locked;
    case Goal:
        return BuiltInSound::Goal;
    case Teleport:
        return BuiltInSound::Teleport;
    default:
        return event.isDeath() ? std::optional(BuiltInSound::Death) : std::nullopt;
    }
}

} // namespace

Soundscape::Soundscape(Mixer& mixer, const Simulation& simulation) : m_mixer(mixer)
{
    const Map& map = simulation.map();
    if (const std::filesystem::path file = musicPathOf(map); !file.empty()) {
        m_music = mixer.playMusic(file, static_cast<double>(simulation.state().tick) * secondsPerTick);
    }
    std::set<std::filesystem::path> files;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->definition().isSound() && !map.isOmitted(*entity)) {
            const Playback playback = playbackOf(map, *entity);
            // A play that goes on after a pause has heard it already.
            const bool isSpent = simulation.state().tick > 0 &&
                                 glm::length(entity->origin() - simulation.state().position) < playback.range / 2;
            m_emitters.push_back({playback, nullptr, isSpent});
            files.insert(soundPathOf(map, *entity));
        }
    }
    files.erase(std::filesystem::path());
    mixer.prepare(files);
}

void Soundscape::hear(const Simulation& simulation, const State& previous)
{
    const State& state = simulation.state();
    m_ear = state.position + worldUp * simulation.body().eyeHeight();
    // Left and right are those of the screen.
    m_mixer.setListener(m_ear, state.cameraMode == CameraMode::Top ? Orientation() : state.look());
    for (const std::vector<Event>* events : {&simulation.events(), &simulation.cues()}) {
        std::ranges::for_each(*events, [&](const Event& event) { hearEvent(event, simulation); });
    }
    hearMovers(simulation, previous);
    hearEmitters(static_cast<double>(state.tick) * secondsPerTick);
}

void Soundscape::hush()
{
    m_motors.clear();
    for (Emitter& emitter : m_emitters) {
        emitter.voice.reset();
    }
}

void Soundscape::hearEvent(const Event& event, const Simulation& simulation)
{
    if (const std::optional<BuiltInSound> sound = ownSoundOf(event)) {
        // Steps that are all alike sound like a machine.
        constexpr std::array pitches{1.0, 0.88, 1.06, 0.93, 0.98, 0.85, 1.1};
        const bool isFootfall = sound == BuiltInSound::Step || sound == BuiltInSound::Splash;
        m_mixer.playToEnd({.sound = *sound, .pitch = isFootfall ? pitches[m_footfalls++ % pitches.size()] : 1});
        return;
    }
    const Part* const part = simulation.entityGraph().partOf(event.entity);
    if (part == nullptr || !isMachine(simulation, *part)) {
        return;
    }
    if (event.kind == (part->firesWhenOpen ? Event::Kind::MoverStart : Event::Kind::MoverStop)) {
        m_mixer.playToEnd({.sound = part->firesWhenOpen ? BuiltInSound::Click : BuiltInSound::Thud,
                           .position = nearestPointOf(*part, simulation.state().activity.poseOf(*part).pose, m_ear),
                           .range = moverRange,
                           .gain = part->kind == Part::Kind::Runner ? 0.4 : 1});
    }
}

void Soundscape::hearMovers(const Simulation& simulation, const State& previous)
{
    // The cues alone would miss what was under way before the player came near, or before a pause.
    std::vector<std::pair<const Part*, Vec3>> moving;
    simulation.entityGraph().findNear(Bounds::around(m_ear, moverRange), m_nearby);
    for (const Part* part : m_nearby) {
        if (!part->isMover() || part->firesWhenOpen) {
            continue;
        }
        const PosedEntity now = simulation.state().activity.poseOf(*part);
        if (!now.absent && now.pose != previous.activity.poseOf(*part).pose && isMachine(simulation, *part)) {
            moving.emplace_back(part, nearestPointOf(*part, now.pose, m_ear));
        }
    }
    std::ranges::stable_sort(moving, {}, [this](const auto& each) { return glm::length(each.second - m_ear); });
    moving.resize(std::min(moving.size(), mostMotors));

    std::map<Id, std::unique_ptr<Voice>> former = std::exchange(m_motors, {});
    for (const auto& [part, position] : moving) {
        std::unique_ptr<Voice>& voice = m_motors[part->id] = std::move(former[part->id]);
        if (voice) {
            voice->moveTo(position);
            continue;
        }
        const bool isLift = part->kind == Part::Kind::Runner || part->needsRider;
        voice = m_mixer.play({.sound = isLift ? BuiltInSound::Lift : BuiltInSound::Door,
                              .position = position,
                              .range = moverRange,
                              .gain = part->kind == Part::Kind::Runner ? 0.5 : 1,
                              .loops = true});
    }
}

void Soundscape::hearEmitters(double seconds)
{
    for (Emitter& emitter : m_emitters) {
        Playback& playback = emitter.playback;
        const double distance = glm::length(*playback.position - m_ear);
        if (distance >= playback.range) {
            emitter.voice.reset();
            emitter.isSpent = false;
        } else if (playback.loops ? !emitter.voice : !emitter.isSpent && distance < playback.range / 2) {
            // Each starts elsewhere in its loop, or a row of torches would crackle in step.
            playback.offset = playback.loops ? seconds + 0.37 * static_cast<double>(&emitter - m_emitters.data()) : 0;
            emitter.voice = m_mixer.play(playback);
            emitter.isSpent = true;
        }
    }
}

} // namespace brushwalk
