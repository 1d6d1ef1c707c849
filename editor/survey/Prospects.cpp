#include "editor/survey/Prospects.h"

#include "runtime/map/Properties.h"
#include "runtime/parts/games/StockKeys.h"

namespace brushwalk::surveying {

Flow::Set Finish::without(SituationSets& sets, Flow::Set set, const Latches& all,
                          std::span<const Part* const> items) const
{
    set = within(sets, set);
    for (const Part* item : items) {
        set = sets.having(set, all.latchOf(*item), [](LatchValue value) { return !Latches::isTakenItem(value); });
    }
    return set;
}

bool isRequiredItem(const SurveyWorld& level, const Part& part)
{
    const Entity& entity = *level.map.entity(part.id);
    return entity.definition().behaviour == Behaviour::Item && Properties(entity).isOn("required");
}

MeantToKill::MeantToKill(const SurveyWorld& level) : m_level(level)
{
    for (const auto& [id, entity] : level.map.entities()) {
        const Part* const part = level.entityGraph().partOf(id);
        // One that may be off is no way out.
        const StockKeys keys(level.game, *entity);
        const bool maySleep = keys.has(Trait::StartsOff) || keys.has(Trait::NoTouch) ||
                              (keys.has(Trait::Toggles) && !keys.name().empty());
        if (keys.is(Stock::Hurt) && !maySleep && keys.damage() > 0 && !level.map.isOmitted(*entity) &&
            (part == nullptr || part->killsAfter > 0)) {
            m_hurts.push_back(level.map.boundsOfMembers(id));
        }
    }
}

bool MeantToKill::operator()(const Vec3& position) const
{
    const Bounds box = m_level.player().box().moved(position);
    if (std::ranges::any_of(m_hurts, [&](const Bounds& hurt) { return hurt.meets(box); })) {
        return true;
    }
    Sweep query = Body(m_level.world, m_level.player()).query(position, Vec3{0});
    query.filter.contents = contents::water;
    const std::vector<Id>& slime = m_level.entityGraph().liquids().slime;
    return !slime.empty() && std::ranges::any_of(m_level.world.allAlong(query), [&](const Candidate& liquid) {
        return std::ranges::binary_search(slime, liquid.brush);
    });
}

Finish::Finish(const SurveyWorld& level) : needsAll(std::ranges::none_of(level.entityGraph().parts(), &Part::isExit))
{
    for (const Part& part : level.entityGraph().parts()) {
        if (part.kind == Part::Kind::Goal && (needsAll || part.isExit)) {
            goals.push_back(&part);
            latches.push_back(level.latches.latchOf(part));
        }
    }
}

Flow::Set Finish::within(SituationSets& sets, Flow::Set set) const
{
    Flow::Set finished = needsAll && !goals.empty() ? set : SituationSets::none;
    for (const int latch : latches) {
        const Flow::Set touched = sets.having(needsAll ? finished : set, latch, Latches::isTouchedGoal);
        finished = needsAll ? touched : sets.unite(finished, touched);
    }
    return finished;
}

Prospects::Prospects(const SurveyWorld& level, const Graph& graph, Flow& flow, bool ofStart,
                     const std::function<bool(const Edge&)>& isBarred)
    : m_flow(flow)
{
    SituationSets& sets = flow.sets();
    const Flow::Sets& reached = flow.reached();
    const Finish finish(level);
    Flow::Sets won(reached.size(), SituationSets::none);
    const Flow::Set finishing = finish.within(sets, flow.everywhere());
    for (std::size_t region = 0; region < reached.size(); ++region) {
        won[region] = sets.intersect(reached[region], finishing);
        m_isFinishable = m_isFinishable || (ofStart && won[region] != SituationSets::none);
    }
    const Flow::Sets finished = won;
    Flow::Sets out = won;
    for (int node = 0; node < std::ssize(reached); ++node) {
        const Node& place = graph[node];
        const int region = flow.regionOf(node);
        const bool isSpawn = place.isSpawn && (!ofStart || place.spawn == level.start);
        out[region] = isSpawn || (place.touchesGoal && !m_isFinishable) ? reached[region] : out[region];
        for (const Edge& edge : place.hasDeath ? std::span(place.edges) : std::span<const Edge>()) {
            if (edge.dies() && (edge.isFromStart || !ofStart) && !(isBarred && isBarred(edge))) {
                const Flow::Set dying = sets.where(reached[region], edge.rule);
                out[region] = sets.unite(out[region], dying);
                won[region] = edge.kind == Edge::Kind::Restart ? sets.unite(won[region], dying) : won[region];
            }
        }
    }
    out = flow.leadingTo(std::move(out));
    m_doomed = m_isFinishable ? flow.leadingTo(std::move(won)) : out;
    // Having finished already is no way out of a pit, unless the pit lies beyond the finish.
    std::vector<bool> isMet(reached.size());
    std::vector<bool> isRestedAt(reached.size());
    std::vector<bool> isLeft(reached.size());
    for (int node = 0; node < std::ssize(reached); ++node) {
        const int region = flow.regionOf(node);
        const int place = graph.placeOf(node);
        isMet[place] = isMet[place] || reached[region] != finished[region];
        isRestedAt[place] = isRestedAt[place] || (reached[region] != finished[region] && !graph[node].window);
        isLeft[place] = isLeft[place] || (out[region] != finished[region] && !graph[node].window);
    }
    for (int node = 0; node < std::ssize(reached); ++node) {
        const int region = flow.regionOf(node);
        const int place = graph.placeOf(node);
        m_hasWayOut.push_back(isLeft[place] || !(graph[node].window ? isMet : isRestedAt)[place] ||
                              out[region] != finished[region] ||
                              (graph[node].window && reached[region] == finished[region]));
    }
    // A spot that happens to be reached only after it is too late is no pit, if a free step leads off it.
    for (int node = graph.size() - 1; node >= 0; --node) {
        const auto leadsOff = [&](const Edge& edge) {
            return edge.kind == Edge::Kind::Move && edge.rule == 0 && isLeft[graph.placeOf(edge.to)] &&
                   !graph[edge.to].window;
        };
        m_hasWayOut[node] = m_hasWayOut[node] || std::ranges::any_of(graph[node].edges, leadsOff);
    }
    for (std::size_t region = 0; region < reached.size(); ++region) {
        m_doomed[region] = sets.subtract(reached[region], m_doomed[region]);
    }
}

} // namespace brushwalk::surveying
