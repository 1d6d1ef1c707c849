#include "editor/survey/Wayfinding.h"

#include <queue>
#include <utility>

namespace brushwalk::surveying {

double reachWithin(const SurveyWorld& level, int ticks)
{
    // Falls, pushes and slides are faster than running.
    constexpr double allowance = 1.5;
    return allowance * level.topSpeed() * ticks * secondsPerTick + 4 * level.cell;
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
                                            const std::set<const Edge*>& failed)
{
    struct Visit {
        double distance = 0;
        Hop hop;
    };
    const SurveyWorld& level = bot.level();
    start = graph[start].place;
    std::vector<bool> isDone(graph.size());
    // An index of `visits`, which is 0 for the start and for what has not been met.
    std::vector<int> visitOf(graph.size());
    std::vector<Visit> visits(1);
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
    Bounds searched = Bounds::none();
    for (open.emplace(0, start); !open.empty();) {
        const int place = open.top().second;
        open.pop();
        if (isDone[place]) {
            continue;
        }
        isDone[place] = true;
        const double distance = visits[visitOf[place]].distance;
        searched.include(graph[place].position);
        if (isWanted(place)) {
            std::vector<Hop> way;
            for (int at = place; at != start; at = graph[way.back().first].place) {
                way.push_back(visits[visitOf[at]].hop);
            }
            std::ranges::reverse(way);
            return way;
        }
        for (int node = place; node != noNode; node = graph[node].twin) {
            for (const Edge& edge : graph[node].edges) {
                const int to = graph[edge.to].place;
                if (isDone[to] || (edge.kind != Edge::Kind::Move && edge.kind != Edge::Kind::Respawn) ||
                    !edge.errand.empty() || edge.move.kind == Move::Kind::Wait || failed.contains(&edge)) {
                    continue;
                }
                // A long move may be a teleport, and one that is not plain takes its time.
                const double length =
                    std::min(glm::length(graph[edge.to].position - graph[node].position), 8 * level.cell);
                const double total = distance + length + (edge.move.isPlain() ? 1 : 2 * level.cell);
                if (visitOf[to] > 0 && total >= visits[visitOf[to]].distance) {
                    continue;
                }
                // A way need not pass the node that stands for a clearing.
                const Bounds* const square =
                    graph[to].key.opening == Key::clearing ? level.clearings.at(graph[to].position) : nullptr;
                const double left =
                    beeline.from(graph[to].position) - (square != nullptr ? glm::length(square->size()) : 0);
                if (const double whole = total + std::max(left, 0.0); whole <= longest) {
                    visitOf[to] = static_cast<int>(visits.size());
                    visits.push_back({total, {node, &edge}});
                    open.emplace(whole, to);
                }
            }
        }
    }
    bot.extendReach(searched);
    return std::nullopt;
}

} // namespace brushwalk::surveying
