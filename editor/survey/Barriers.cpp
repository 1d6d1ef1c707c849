#include "editor/survey/Barriers.h"

namespace brushwalk::surveying {
namespace {

bool isDeadly(const SurveyWorld& level, Id brush)
{
    return level.world.answers(brush, {.contents = level.player().deadly});
}

bool isImpassable(const SurveyWorld& level, const Part& part)
{
    const bool endsTheWay =
        part.kind == Part::Kind::Kill ? part.killsAfter == 0 : part.kind == Part::Kind::Teleporter && part.exit;
    return endsTheWay && part.startsOn && !part.dormant && part.needs.empty() && level.latches.latchesAt(part).empty();
}

bool barsTheWay(const SurveyWorld& level, const Part& part)
{
    if (part.hasBody()) {
        return level.latches.isPhysical(part) && !level.latches.isPeriodic(part);
    }
    return !part.volume.empty() && level.latches.isRelevant(part) && part.kind != Part::Kind::Goal &&
           part.use != Part::Use::FromAfar;
}

void addBarriersOf(const SurveyWorld& level, const Part& part, std::vector<Barrier>& barriers)
{
    const Body body(level.world, level.player());
    const Id team = part.teammates.empty() ? part.id : level.entityGraph().parts()[part.teammates.front()].id;
    const Id group = isImpassable(level, part) ? noId : team;
    const Pose end = part.isMover() ? part.track.poseAt(part.track.duration()) : Pose();
    const std::size_t known = barriers.size();
    for (const Id id : level.map.membersOf(part.id)) {
        const Brush* const brush = level.map.brush(id);
        const bool blocks = part.hasBody() && body.isBlockedBy(id);
        if (brush != nullptr && brush->shape.solid() != nullptr && (!part.hasBody() || blocks || isDeadly(level, id))) {
            barriers.push_back({id, group, blocks, Collider(brush->shape)});
            if (!end.isAtRest()) {
                barriers.push_back({id, group, blocks, Collider(brush->shape), end});
            }
        }
    }
    if (barriers.size() == known && !part.volume.empty()) {
        barriers.push_back({part.id, group, false, part.volume.front()});
    }
}

} // namespace

std::vector<Facet> Barrier::sides(const Map& map) const
{
    std::vector<Facet> facets =
        map.brush(id) != nullptr ? facetsOf(map, id) : facetsOf(BrushShape::box(collider.bounds()));
    for (Facet& facet : facets) {
        facet = {pose.apply(std::move(facet.corners)), pose.apply(facet.plane)};
    }
    return facets;
}

std::vector<Barrier> barriersOf(const SurveyWorld& level)
{
    std::vector<Barrier> barriers;
    const Body body(level.world, level.player());
    for (const auto& [id, brush] : level.map.brushes()) {
        if (isDeadly(level, id) && !body.isBlockedBy(id) &&
            level.entityGraph().partOf(level.map.holderOf(id)) == nullptr) {
            barriers.push_back({id, noId, false, Collider(brush->shape)});
        }
    }
    for (const Part& part : level.entityGraph().parts()) {
        if (barsTheWay(level, part)) {
            addBarriersOf(level, part, barriers);
        }
    }
    std::ranges::stable_sort(barriers, {}, &Barrier::id);
    return barriers;
}

} // namespace brushwalk::surveying
