#pragma once

#include "editor/survey/Arrival.h"
#include "editor/survey/Flow.h"

#include <set>

namespace brushwalk::surveying {

/// A move that sets something going elsewhere, and the run from there to that part before it comes to rest.
struct Errand {
    Move move;
    Id target = noId;
    /// How long the target stirs.
    int ticks = 0;
    /// It does not come back to where it was.
    bool lasts = false;
    /// The moves that got there in another situation, and where they ended.
    std::vector<Move> way;
    Vec3 end{0};
};

/// What an errand came to: the bot beside the part, and past it or on it. Empty if no way leads there in time.
std::vector<Arrival> runErrand(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
                               const Errand& errand);

/// Exploring takes what is out of sight to be at rest, so it would miss a door that a far button opens for a moment.
/// This plans the errands that make up for that.
class ErrandPlanner {
public:
    struct Due {
        Departure departure;
        Errand errand;
    };

    /// The most switches that one run presses while their timers go.
    static constexpr std::size_t mostCauses = 4;

    explicit ErrandPlanner(const SurveyWorld& level);

    void noteNode(const Node& node);
    /// For an arrival that has set something going.
    void noteActivation(const Graph& graph, int from, const Arrival& arrival);
    /// Where more than `mostCauses` timers were set going.
    const std::optional<Vec3>& crowdedAt() const { return m_crowdedAt; }
    /// The errands to run now. Call `noteResult` for each before asking again.
    std::vector<Due> takeDue(const Graph& graph, const Flow& flow);
    void noteResult(std::size_t index, std::span<const Arrival> arrivals);

private:
    struct Activation {
        Departure departure;
        Move move;
        Vec3 position{0};
        std::vector<Id> causes;
        std::vector<Stir> stirs;
        bool isFleeting = false;
    };
    struct Record {
        int failures = 0;
        int nodesAtLastTry = 0;
        bool isDone = false;
    };

    /// The parts that are worth running to while this one stirs.
    std::vector<const Part*> targetsFor(const Part& stirred) const;
    void enlistHelp(const Activation& failed, Id target, Id blocker);

    const SurveyWorld& m_level;
    bool m_hasTeleporters;
    std::optional<Vec3> m_crowdedAt;
    std::set<Id> m_approached;
    std::vector<Activation> m_activations;
    /// For a part that stirs: the switches that are to be reached meanwhile, since their errands need it.
    std::set<std::pair<Id, Id>> m_helpers;
    /// By the index of an activation, and a target.
    std::map<std::pair<std::size_t, Id>, Record> m_records;
    std::vector<std::pair<std::size_t, Id>> m_due;
};

} // namespace brushwalk::surveying
