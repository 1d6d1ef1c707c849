#include "editor/survey/Wayfinding.h"

#include <queue>
#include <set>
#include <utility>

namespace brushwalk::surveying {

double reachWithin(const SurveyWorld& level, int ticks)
{
    // Falls, pushes and slides are faster than running, and a way through the air runs along three axes.
    const double allowance = level.player().flies() ? 2 : 1.5;
    return allowance * level.topSpeed() * ticks * secondsPerTick + 4 * level.airCell;
}

Beeline::Beeline(const SurveyWorld& level, const Bounds& place) : m_place(place)
{
    // A fall is taken to take no time.
    m_place.max.y = worldLimit;
    const bool respawns = level.player().onDeath == OnDeath::Respawn && level.start != noId;
    std::vector<std::pair<Bounds, Vec3>> leaps;
    if (respawns) {
        leaps.emplace_back(Bounds::world(), level.map.entity(level.start)->origin());
    }
    for (const Part* part : level.shortcuts) {
        const Bounds entrance = part->drawn.grown(level.player().box().size());
        if (part->kind == Part::Kind::Push) {
            m_shortcuts.emplace_back(entrance, 0);
        } else if (part->kind == Part::Kind::Teleporter) {
            leaps.emplace_back(entrance, part->exit->position);
        } else if (respawns) {
            leaps.emplace_back(Bounds::world(), part->exit ? part->exit->position : part->drawn.center());
        }
    }
    for (bool isShorter = true; std::exchange(isShorter, false);) {
        for (const std::pair<Bounds, Vec3>& leap : leaps) {
            const Bounds& entrance = leap.first;
            const double left = from(leap.second);
            const auto isAsGood = [&](const auto& known) { return known.first == entrance && known.second <= left; };
            if (left < distanceBetween(m_place, entrance.center()) + glm::length(entrance.size()) &&
                std::ranges::none_of(m_shortcuts, isAsGood)) {
                m_shortcuts.emplace_back(entrance, left);
                isShorter = true;
            }
        }
    }
}

double Beeline::from(const Vec3& position) const
{
    double least = distanceBetween(m_place, position);
    for (const auto& [entrance, left] : m_shortcuts) {
        least = left < least ? std::min(least, left + distanceBetween(entrance, position)) : least;
    }
    return least;
}

std::optional<std::vector<Hop>> shortestWay(Bot& bot, const Graph& graph, int start, double longest,
                                            const Beeline& beeline, const std::function<bool(int)>& isWanted,
                                            const std::function<bool(const Stride&)>& isShut)
{
    struct Visit {
        double distance = std::numeric_limits<double>::infinity();
        /// The least that is left to go.
        double left = 0;
        const Stride* stride = nullptr;
        bool isDone = false;
    };
    const auto leftFrom = [&](int place) {
        // A way need not pass the node that stands for a clearing.
        const Vec3& position = graph.positionOf(place);
        const Bounds* const square = graph.isClearing(place) ? bot.level().clearings.at(position) : nullptr;
        return std::max(beeline.from(position) - (square != nullptr ? glm::length(square->size()) : 0), 0.0);
    };
    start = graph.placeOf(start);
    // An index of `visits`, which is 0 for what has not been met.
    std::vector<int> visitOf(graph.size());
    std::vector<Visit> visits{{}, {.distance = 0}};
    visitOf[start] = 1;
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
    Bounds searched = Bounds::none();
    for (open.emplace(0, start); !open.empty();) {
        const int place = open.top().second;
        open.pop();
        if (std::exchange(visits[visitOf[place]].isDone, true)) {
            continue;
        }
        const double distance = visits[visitOf[place]].distance;
        searched.include(graph.positionOf(place));
        if (isWanted(place)) {
            std::vector<Hop> way;
            for (int at = place; at != start; at = graph.placeOf(way.back().first)) {
                const Stride& stride = *visits[visitOf[at]].stride;
                way.emplace_back(stride.from, &graph.edgeOf(stride));
            }
            std::ranges::reverse(way);
            return way;
        }
        for (const Stride& stride : graph.stridesFrom(place)) {
            if (visitOf[stride.to] == 0) {
                visitOf[stride.to] = static_cast<int>(visits.size());
                visits.push_back({.left = leftFrom(stride.to)});
            }
            Visit& visit = visits[visitOf[stride.to]];
            const double total = distance + stride.cost;
            if (!visit.isDone && total < visit.distance && total + visit.left <= longest && !isShut(stride)) {
                visit.distance = total;
                visit.stride = &stride;
                open.emplace(total + visit.left, stride.to);
            }
        }
    }
    bot.extendReach(searched);
    return std::nullopt;
}

std::optional<std::vector<Hop>> wayBySwitches(Bot& bot, const Graph& graph, int start, const Situation& situation,
                                              std::span<const Id> shunned, double longest, const Beeline& beeline,
                                              const std::function<bool(int)>& isWanted)
{
    constexpr std::size_t mostVisits = 4096;
    struct Visit {
        int node = noNode;
        const Situation* situation = nullptr;
        double distance = 0;
        std::size_t former = 0;
        const Edge* edge = nullptr;
    };
    const SurveyWorld& level = bot.level();
    const auto fits = [&](const Node& node) {
        return !node.window && std::ranges::all_of(node.context, [&](int latch) {
            return (*node.situation)[latch] == situation[latch];
        });
    };
    for (start = graph.placeOf(start); !fits(graph[start]);) {
        if (start = graph[start].twin; start == noNode) {
            return std::nullopt;
        }
    }
    const auto worksShunned = [&](const Clause& clause) {
        const Part* const part = clause.sets() ? level.latches.partOf(clause.latch) : nullptr;
        return part != nullptr && std::ranges::count(shunned, part->id) > 0;
    };
    std::set<Situation> situations{situation};
    std::vector<Visit> visits{{start, &*situations.begin()}};
    std::set<std::pair<int, const Situation*>> done;
    std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>, std::greater<>>
        open;
    for (open.emplace(0, 0); !open.empty() && done.size() < mostVisits;) {
        const std::size_t index = open.top().second;
        const Visit visit = visits[index];
        open.pop();
        if (!done.emplace(visit.node, visit.situation).second) {
            continue;
        }
        const Vec3& position = graph.positionOf(visit.node);
        bot.extendReach({position, position});
        if (isWanted(graph.placeOf(visit.node))) {
            std::vector<Hop> way;
            for (std::size_t at = index; at != 0; at = visits[at].former) {
                way.emplace_back(visits[visits[at].former].node, visits[at].edge);
            }
            std::ranges::reverse(way);
            return way;
        }
        for (const Edge& edge : graph[visit.node].edges) {
            const Rule& rule = graph.rules()[edge.rule];
            if (edge.kind != Edge::Kind::Move || !holdsIn(rule, *visit.situation) ||
                std::ranges::any_of(rule, worksShunned)) {
                continue;
            }
            const Situation* const next =
                setsAny(rule) ? &*situations.insert(situationAfter(rule, *visit.situation)).first : visit.situation;
            const double total = visit.distance + graph.costOf(level, visit.node, edge) +
                                 edge.move.delay * secondsPerTick * level.topSpeed();
            if (const double whole = total + beeline.from(graph.positionOf(edge.to));
                whole <= longest && !done.contains({edge.to, next})) {
                open.emplace(whole, visits.size());
                visits.push_back({edge.to, next, total, index, &edge});
            }
        }
    }
    return std::nullopt;
}

} // namespace brushwalk::surveying
