#include "editor/survey/Errand.h"

#include "editor/survey/ErrandRun.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

bool doesBetter(const Errand& errand, std::span<const Arrival> arrivals, std::span<const Arrival> others)
{
    return std::pair(wasInTime(errand, arrivals), succeeded(errand, arrivals)) >
           std::pair(wasInTime(errand, others), succeeded(errand, others));
}

/// Runs an errand, and again in the ways in which a player would try to do better.
class Tries {
public:
    Tries(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure, Errand errand)
        : m_bot(bot), m_graph(graph), m_examples(examples), m_departure(departure), m_errand(std::move(errand))
    {
    }

    std::vector<Arrival> run() &&
    {
        m_bot.setHaste(m_errand.haste);
        m_best = once(m_errand);
        const double round = m_best.longestRound;
        stayFirst();
        if (round > 0 && (!m_errand.lasts || m_errand.shuts) && !succeeded(m_errand, m_best.arrivals)) {
            awaitTraffic(std::min<double>(round, 60 * ticksPerSecond));
        }
        // A door that is bumped may go back, and so hide what a hair more of haste leads to.
        if (m_errand.haste > 1 && !m_best.arrivals.empty() && !m_best.arrivals.back().stalled.empty()) {
            constexpr double hair = 1.15;
            m_bot.setHaste(hair * m_errand.haste);
            std::ranges::move(once(m_errand).arrivals, std::back_inserter(m_best.arrivals));
        }
        goRound();
        m_bot.shun({});
        m_bot.setHaste(1);
        return std::move(m_best.arrivals);
    }

private:
    ErrandResult once(const Errand& errand, std::vector<Id> shunned = {})
    {
        return runOnce(m_bot, m_graph, m_examples, m_departure, errand, std::move(shunned));
    }

    /// Leaving a plate may call off what it has begun.
    void stayFirst()
    {
        Errand patient = m_errand;
        patient.way.clear();
        for (const int stay : std::exchange(m_best.stays, {})) {
            if (succeeded(m_errand, m_best.arrivals)) {
                return;
            }
            patient.stay = stay;
            if (ErrandResult result = once(patient); doesBetter(m_errand, result.arrivals, m_best.arrivals)) {
                m_best = std::move(result);
                m_errand = patient;
            }
        }
    }

    /// A player presses the switch when the ferry comes, or as the crusher is about to rise.
    void awaitTraffic(double round)
    {
        constexpr int moments = 12;
        m_best.arrivals.front().edge.finish = Edge::Finish::Baffled;
        Errand timed = m_errand;
        timed.way.clear();
        timed.waitsForTraffic = true;
        // A rider of a runner is carried away from the switch.
        const Node& start = m_graph[m_departure.node];
        const bool canWait = !start.window && (start.key.ground == noId || !start.key.isWide);
        for (int moment = 0; moment < (canWait ? moments : 1); ++moment) {
            timed.move.delay = m_errand.move.delay + static_cast<int>(round * moment / moments);
            ErrandResult result = once(timed);
            if (succeeded(timed, result.arrivals)) {
                m_best = std::move(result);
                m_errand = timed;
                return;
            }
            // No other moment is better than one at which nothing was in the way.
            if (result.longestRound == 0) {
                return;
            }
        }
    }

    /// A player can as well run past a key or a trigger that lies on the shortest way.
    void goRound()
    {
        std::vector<Arrival>& arrivals = m_best.arrivals;
        std::vector<Id>& passed = m_best.passed;
        std::vector<Id> shunned;
        for (std::size_t next = 0; next < passed.size(); ++next) {
            shunned.push_back(passed[next]);
            ErrandResult round = once(m_errand, shunned);
            std::vector<Arrival>& more = round.arrivals;
            if (std::erase_if(more, std::not_fn(&Arrival::leadsSomewhere)); more.empty()) {
                shunned.pop_back();
            }
            // The first arrival speaks for the errand.
            arrivals.insert(doesBetter(m_errand, more, arrivals) ? arrivals.begin() : arrivals.end(),
                            std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
            std::ranges::copy_if(round.passed, std::back_inserter(passed),
                                 [&](Id id) { return std::ranges::count(passed, id) == 0; });
        }
    }

    Bot& m_bot;
    const Graph& m_graph;
    const LatchExamples& m_examples;
    const Departure& m_departure;
    /// As it was run for `m_best`.
    Errand m_errand;
    ErrandResult m_best;
};

} // namespace

bool wasInTime(const Errand& errand, std::span<const Arrival> arrivals)
{
    return !arrivals.empty() && arrivals.front().leadsSomewhere &&
           (arrivals.front().window || (errand.shuts && anyFinishes(arrivals, Edge::Finish::Past)));
}

bool succeeded(const Errand& errand, std::span<const Arrival> arrivals)
{
    return wasInTime(errand, arrivals) && !anyFinishes(arrivals, Edge::Finish::TooLate);
}

std::vector<Arrival> runErrand(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
                               Errand errand)
{
    return Tries(bot, graph, examples, departure, std::move(errand)).run();
}

} // namespace brushwalk::surveying
