#include "editor/survey/Follow.h"

#include <set>

namespace brushwalk::surveying {
namespace {

constexpr std::size_t longestShortcut = 24;
constexpr int mostDetours = 12;

using Hop = std::pair<int, const Edge*>;

/// The fewest edges to a wanted node, each with the node that it leaves; empty if there is no way.
std::optional<std::vector<Hop>> shortestPath(const Graph& graph, int start, const std::function<bool(int)>& isWanted,
                                             const std::set<const Edge*>& failed)
{
    std::unordered_map<int, Hop> cameBy{{start, {noNode, nullptr}}};
    std::vector<int> open{start};
    for (std::size_t next = 0; next < open.size(); ++next) {
        const int node = open[next];
        if (isWanted(node)) {
            std::vector<Hop> path;
            for (int at = node; at != start; at = path.back().first) {
                path.push_back(cameBy.at(at));
            }
            std::ranges::reverse(path);
            return path;
        }
        for (const Edge& edge : graph[node].edges) {
            if (!failed.contains(&edge) && cameBy.try_emplace(edge.to, node, &edge).second) {
                open.push_back(edge.to);
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::size_t follow(Bot& bot, std::span<const Leg> legs, std::vector<Move>& made)
{
    const double cell = bot.level().airCell;
    std::size_t done = 0;
    while (done < legs.size()) {
        const State here = bot.state();
        const auto leadsTo = [&](std::initializer_list<Move> moves, const Vec3& end, double slack) {
            const bool survives =
                std::ranges::all_of(moves, [&](const Move& move) { return bot.perform(move).survives(); });
            const Vec3 miss = glm::abs(bot.state().position - end);
            const Motion motion = bot.state().motion;
            const double width = motion == Motion::Swimming ? std::max(slack, cell / 2) : slack;
            const double height = motion == Motion::Standing ? std::min(slack, cell / 2) : width;
            if (survives && std::max(miss.x, miss.z) <= width && miss.y <= height) {
                made.insert(made.end(), moves);
                return true;
            }
            bot.restore(here);
            return false;
        };
        std::size_t stride = 0;
        while (done + stride < legs.size() && stride < longestShortcut && legs[done + stride].move.isPlain()) {
            ++stride;
        }
        for (; stride > 0; stride = stride * 2 / 3) {
            const Vec3& end = legs[done + stride - 1].to;
            const Vec3 middle = bot.level().player().box().center();
            const bool isInSight = stride == 1 || !bot.level().fixedRay(here.position + middle, end + middle).hit;
            if (isInSight && leadsTo({{.kind = Move::Kind::Go, .target = end, .hurry = true}}, end, 0.5)) {
                break;
            }
        }
        const Leg& leg = legs[done];
        const bool isAside = glm::length(here.position - leg.from) > 0.5;
        if (stride == 0 && !(isAside && leadsTo({{Move::Kind::Go, leg.from}, leg.move}, leg.to, cell)) &&
            !leadsTo({leg.move}, leg.to, cell)) {
            break;
        }
        done += std::max<std::size_t>(stride, 1);
    }
    return done;
}

bool navigate(Bot& bot, const Graph& graph, int& at, const std::function<bool(int node)>& isWanted,
              std::vector<Move>& made)
{
    std::set<const Edge*> failed;
    for (int detour = 0; detour < mostDetours; ++detour) {
        const std::optional<std::vector<Hop>> path = shortestPath(graph, at, isWanted, failed);
        if (!path) {
            return false;
        }
        std::vector<Leg> legs;
        for (const auto& [node, edge] : *path) {
            legs.push_back({edge->move, graph[node].position, graph[edge->to].position});
        }
        const std::size_t done = follow(bot, legs, made);
        at = done > 0 ? (*path)[done - 1].second->to : at;
        if (done == legs.size()) {
            return true;
        }
        failed.insert((*path)[done].second);
    }
    return false;
}

} // namespace brushwalk::surveying
