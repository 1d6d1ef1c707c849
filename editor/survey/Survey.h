#pragma once

#include "editor/analysis/MapSnapshot.h"
#include "editor/survey/Acceptance.h"
#include "editor/survey/Coverage.h"
#include "editor/survey/Floor.h"
#include "editor/survey/Progression.h"

#include <functional>
#include <stop_token>

namespace brushwalk {

namespace surveying {
struct ReachabilityGraph;
struct SurveyCache;
} // namespace surveying

struct SurveyProgress {
    /// For people, such as "Exploring".
    std::string_view stage;
    /// Saved states so far. How many there will be is not known beforehand.
    std::size_t places = 0;
    double seconds = 0;
};

struct SurveyOptions {
    /// Exploring stops after this long. Proving and painting what it found take a little more.
    double seconds = 300;
    /// Threads; 0 for one on each core. The result does not depend on it.
    int jobs = 0;
    /// The spawn from which goals are judged. By default it is the one that play begins at.
    Id start = noId;
    /// A cancelled survey returns at once, with no findings and no floor.
    std::stop_token stop;
    /// Called a few times a second, always on the thread that called `surveyMap`.
    std::function<void(const SurveyProgress&)> progress;
};

struct ReachedGoal {
    Id entity = noId;
    std::string name;
    Vec3 position{0};
    /// From the start until the goal is touched, and already replayed.
    Walk walk;
};

enum class Verdict : std::uint8_t { Fine, Faulty, Unproved };

struct Survey {
    /// Exploring came to its end, and nothing that could be a fault is left out. If exploring was cut short, only
    /// holes, snags and forbidden volumes can be judged.
    bool complete = false;
    bool cancelled = false;
    /// Sentences: why it is not complete, which comes first, and what in the map is beyond it.
    std::vector<std::string> limits;
    /// Sentences: each place where something stood in for a monster, a weapon or a script.
    std::vector<std::string> assumptions;
    /// Sentences: the tricks that the player has, and that the verdict does not speak for.
    std::vector<std::string> notTried;
    bool hasGoal = false;
    /// One of the limits is a dead end that takes a race to get into.
    bool hasRace = false;
    /// Empty without a goal, and when the survey is incomplete.
    std::optional<bool> finishable;
    /// From the start to an exit or, in a level without one, through every goal.
    std::optional<Walk> finishingWalk;
    /// Of the map that was surveyed.
    std::string fingerprint;
    Progression progression;
    SurveyCoverage coverage;
    /// Square units of floor, as seen from above.
    double reachableArea = 0;
    /// Sorted by falling severity, and then by kind.
    std::vector<Finding> findings;
    std::vector<ReachedGoal> goals;
    std::vector<FloorPatch> floor;

    // The work done. Only `seconds` differs from run to run.
    std::size_t places = 0;
    std::int64_t ticks = 0;
    double seconds = 0;

    /// What `wayTo` needs, the surveyed map included. Copies share it.
    std::shared_ptr<const surveying::ReachabilityGraph> reachability;

    /// Those that are not accepted, of this severity or a higher one.
    std::size_t openFindings(Severity least = Severity::Note) const
    {
        return std::ranges::count_if(findings,
                                     [&](const Finding& each) { return !each.isAccepted() && each.severity >= least; });
    }
    Verdict verdict(Severity failOn = Severity::Warning) const
    {
        return openFindings(failOn) > 0 ? Verdict::Faulty : (complete ? Verdict::Fine : Verdict::Unproved);
    }
};

/// Walk-tests the map with its own player. Any thread may call it.
Survey surveyMap(MapSnapshot snapshot, const SurveyOptions& options = {});

/// Surveys one version of a map after another, and simulates only what the edits between them may have changed. A
/// result depends a little on the earlier versions, so that of `surveyMap`, which the first equals, is the authority.
class Resurveyor {
public:
    Resurveyor();
    Resurveyor(Resurveyor&&) noexcept;
    Resurveyor& operator=(Resurveyor&&) noexcept;
    ~Resurveyor();

    /// One thread at a time may call it. What a cancelled survey found is not lost.
    Survey survey(MapSnapshot snapshot, const SurveyOptions& options = {});

private:
    std::unique_ptr<surveying::SurveyCache> m_cache;
};

/// A walk from a spawn to a point of the floor or, for a body that swims or flies, of the space that it explored.
/// Empty when the survey did not get near it. Threads may share the survey.
std::optional<Walk> wayTo(const Survey& survey, const Vec3& point);

inline FloorChange compareSurveys(const Survey& before, const Survey& after)
{
    return compareFloors(before.floor, after.floor);
}

} // namespace brushwalk
