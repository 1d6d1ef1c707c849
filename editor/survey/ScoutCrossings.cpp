#include "editor/survey/Scout.h"

// How the Scout gets through where runners go round for ever.
namespace brushwalk::surveying {
namespace {

Bounds bodyAt(const SurveyWorld& level, const Vec3& position, double margin)
{
    return level.player().box().moved(position).grown(Vec3{margin, -2, margin});
}

/// Where a straight run from the position is out of traffic again; empty unless it soon gets into any.
std::optional<Vec3> farSideOf(const SurveyWorld& level, const Vec3& position, const Vec3& direction)
{
    constexpr double longestCrossing = 24;
    const Vec3 stride = direction * (level.cell / 2);
    const auto isInDanger = [&](const Vec3& at, double margin) {
        return !level.trafficIn(bodyAt(level, at, margin)).empty();
    };
    Vec3 target = position + stride;
    for (int step = 1; !isInDanger(target, 0); ++step) {
        if (step == 5) {
            return std::nullopt;
        }
        target += stride;
    }
    while (isInDanger(target, 2) && planDistance(target, position) < longestCrossing * level.cell) {
        target += stride;
    }
    return target;
}

/// The waits after which a run at full speed would touch the box of no runner: of each stretch of them the middle one,
/// and the longest stretch first.
std::vector<int> freeMoments(const SurveyWorld& level, const Activity& activity, const Vec3& from, const Vec3& to,
                             double period)
{
    constexpr int glance = 3;
    Bounds way = bodyAt(level, from, 0);
    way.include(bodyAt(level, to, 0));
    const std::vector<const Part*> runners = level.trafficIn(way);
    std::vector<Bounds> run;
    const double gain = std::max(level.player().acceleration, 0.01) * glance * secondsPerTick;
    for (double done = 0, speed = 0; done < glm::length(to - from); done += speed * glance * secondsPerTick) {
        run.push_back(bodyAt(level, from + directionOf(to - from) * done, 0));
        speed = std::min(speed + gain * level.topSpeed(), std::max(level.topSpeed(), 1.0));
    }
    const auto moments = static_cast<std::size_t>(period / glance) + 1;
    std::vector<bool> isFree(moments, true);
    for (const Part* runner : runners) {
        const PartState doing = activity.stateOf(*runner);
        for (std::size_t step = 0; step < moments + run.size(); ++step) {
            const auto tick = activity.tick + static_cast<std::int64_t>(step) * glance;
            const Bounds box = runner->track.poseAt(doing.timeAt(*runner, tick)).apply(runner->drawn);
            for (std::size_t gone = 0; box.meets(way) && gone < std::min(run.size(), step + 1); ++gone) {
                if (step - gone < moments && box.meets(run[gone])) {
                    isFree[step - gone] = false;
                }
            }
        }
    }
    std::vector<std::pair<int, int>> stretches;
    for (auto first = std::ranges::find(isFree, true); first != isFree.end();) {
        const auto end = std::find(first, isFree.end(), false);
        const auto length = static_cast<int>(end - first);
        stretches.emplace_back(-length, (static_cast<int>(first - isFree.begin()) + (length - 1) / 2) * glance);
        first = std::find(end, isFree.end(), true);
    }
    std::ranges::sort(stretches);
    std::vector<int> waits;
    std::ranges::transform(stretches, std::back_inserter(waits), &std::pair<int, int>::second);
    return waits;
}

/// The wait, shorter than the period, after which a flight that began at this tick comes down nearest to the middle of
/// the runner's top. Empty if it never comes down on it.
std::optional<int> waitToLandOn(const SurveyWorld& level, const Part& runner, const PartState& doing,
                                std::span<const Vec3> flight, std::int64_t tick, int period)
{
    constexpr int glance = 6;
    const Bounds range = runner.track.rangeOf(runner.drawn);
    std::vector<Bounds> boxes(flight.size() + period, Bounds::none());
    std::optional<std::pair<double, int>> best;
    for (int index = 1; index < std::ssize(flight); ++index) {
        const Bounds body = level.player().box().moved(flight[index]);
        const double fall = flight[index - 1].y - flight[index].y;
        const bool mayLand =
            fall > 0 && range.meets(body) && body.min.y + 2 * fall >= range.min.y + runner.drawn.size().y;
        for (int wait = 1; mayLand && wait < period; wait += glance) {
            Bounds& box = boxes[wait + index];
            box =
                box.isNone() ? runner.track.poseAt(doing.timeAt(runner, tick + wait + index)).apply(runner.drawn) : box;
            if (const std::pair miss{planDistance(box.center(), flight[index]), wait};
                box.meets(body) && body.min.y + 2 * fall >= box.max.y) {
                best = std::min(best.value_or(miss), miss);
            }
        }
    }
    return best.transform([](const auto& miss) { return miss.second; });
}

/// Along the axes, and along any slanted wall that is near.
std::vector<Vec3> waysFrom(const SurveyWorld& level, const Vec3& position)
{
    constexpr std::array<Vec3, 4> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::vector<Vec3> ways(axes.begin(), axes.end());
    if (level.player().flies()) {
        ways.insert(ways.end(), {worldUp, -worldUp});
    }
    for (const Vec3& axis : axes) {
        const Trace wall =
            level.fixedBody(true).sweep(position + worldUp * level.player().stepHeight, axis * (3 * level.cell));
        const Vec3 along = wall.hit ? directionOf(glm::cross(wall.plane.normal, worldUp)) : Vec3{0};
        if (along != Vec3{0} &&
            std::ranges::none_of(ways, [&](const Vec3& way) { return glm::dot(way, along) > 0.999; })) {
            ways.insert(ways.end(), {along, -along});
        }
    }
    return ways;
}

} // namespace

void Scout::noteRunnersOverflown(const Move& move, const Arrival& arrival, std::span<const Vec3> flight, int ticks)
{
    constexpr int blindTries = 6;
    const Activity& activity = m_traveller.state().activity;
    const auto noteAfter = [&](int delay) {
        m_encores.push_back(move);
        m_encores.back().delay = delay;
    };
    for (const Id id : flight.empty() ? std::span<const Id>() : arrival.overflown) {
        const Part& runner = *m_level.entityGraph().partOf(id);
        const PartState doing = activity.stateOf(runner);
        if (!m_level.latches.isPeriodic(runner) || doing.phase != PartState::Phase::Usual) {
            continue;
        }
        const auto period = static_cast<int>(std::min<double>(periodOf(runner), 120 * ticksPerSecond));
        const bool wasMet = arrival.key.ground == id || std::ranges::count(arrival.stoppedBy, id) > 0;
        for (int moment = 1; wasMet && moment < blindTries; ++moment) {
            noteAfter(period * moment / blindTries);
        }
        if (const std::optional<int> delay = wasMet || !m_level.isFloor(runner)
                                                 ? std::nullopt
                                                 : waitToLandOn(m_level, runner, doing, flight,
                                                                activity.tick + ticks - std::ssize(flight), period)) {
            noteAfter(*delay);
        }
    }
}

/// Runs right through where a runner goes, at each of a number of moments until one lets it pass.
void Scout::cross(const Part& runner)
{
    if (!m_level.trafficIn(bodyAt(m_level, m_position, -tolerance::touching)).empty()) {
        return;
    }
    const double period = std::min<double>(60 * ticksPerSecond, periodOf(runner));
    for (const Vec3& direction : waysFrom(m_level, m_position)) {
        const std::optional<Vec3> target = farSideOf(m_level, m_position, direction);
        if (!target) {
            continue;
        }
        const bool flies = m_level.player().flies();
        const Vec3 raised = worldUp * (flies ? 0 : m_level.player().stepHeight);
        m_bot.extendReach({*target, *target});
        if (m_level.fixedBody(true).sweep(m_position + raised, *target - m_position).hit ||
            !(flies ||
              m_level.fixedBody(true).groundBelow(glm::mix(m_position, *target, 0.5) + raised, 2 * raised.y + 1))) {
            continue;
        }
        std::vector<int> waits = freeMoments(m_level, m_traveller.state().activity, m_position, *target, period);
        waits.resize(std::min<std::size_t>(waits.size(), 2));
        // Boxes say too little of what turns, pushes or can be stepped on.
        constexpr int blindTries = 16;
        const bool isBeside = !m_level.trafficIn(bodyAt(m_level, m_position + direction * m_level.cell, 0)).empty();
        for (int moment = 0; isBeside && moment < blindTries; ++moment) {
            waits.push_back(static_cast<int>(period * moment / blindTries));
        }
        bool hasDied = false;
        // A run that is held up waits for a while, and so has tried those moments too.
        std::pair<int, int> tried{0, 0};
        for (const int wait : waits) {
            if (wait > tried.first && wait < tried.second) {
                continue;
            }
            const std::size_t kept = m_expansion.arrivals.size();
            const Outcome& outcome =
                attempt({.kind = Move::Kind::Go, .target = *target, .hurry = true, .delay = wait + 1});
            if (outcome.end == Outcome::End::Arrived) {
                break;
            }
            if (outcome.survives() && !m_bot.trail().stoppedBy.empty()) {
                tried = {wait, static_cast<int>(m_bot.state().tick - m_traveller.state().tick) - ticksPerSecond};
            } else if (!outcome.survives() && std::exchange(hasDied, true) && m_bot.trail().worked.empty()) {
                // One death here is as good as another, and each is made again in other situations.
                m_expansion.arrivals.resize(kept);
            }
        }
    }
}

} // namespace brushwalk::surveying
