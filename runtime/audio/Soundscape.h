#pragma once

#include "runtime/audio/Mixer.h"
#include "runtime/sim/Simulation.h"

namespace brushwalk {

/// What a level sounds like while it is played. It only reads the simulation. The mixer must outlive it.
class Soundscape {
public:
    /// Starts the level's music, as far in as the play is.
    Soundscape(Mixer& mixer, const Simulation& simulation);

    /// Call it after each tick, with the state before that.
    void hear(const Simulation& simulation, const State& previous);
    /// Stops all that loops but the music, until the next `hear`.
    void hush();
    /// Null for a level without. Holding it lets the next level go on with the same piece.
    const std::shared_ptr<Voice>& music() const { return m_music; }

private:
    struct Emitter {
        Playback playback;
        std::unique_ptr<Voice> voice;
        /// One that does not loop has played, and waits for the player to leave its range.
        bool isSpent = false;
    };

    void hearEvent(const Event& event, const Simulation& simulation);
    void hearMovers(const Simulation& simulation, const State& previous);
    void hearEmitters(double seconds);

    Mixer& m_mixer;
    std::shared_ptr<Voice> m_music;
    std::vector<Emitter> m_emitters;
    /// The movers that are under way.
    std::map<Id, std::unique_ptr<Voice>> m_motors;
    std::vector<const Part*> m_nearby;
    Vec3 m_ear{0};
    std::size_t m_footfalls = 0;
};

} // namespace brushwalk
