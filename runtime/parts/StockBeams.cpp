#include "runtime/geometry/Angles.h"
#include "runtime/parts/StockSource.h"

// Lasers and beams that hurt, as thin kill volumes.

namespace brushwalk {
namespace {

struct BeamEnd {
    Vec3 point{0};
    /// It is one of several that the game picks from, or it may move.
    bool isUncertain = false;
};

std::optional<BeamEnd> endNamed(const StockSource& keys, const std::string& name)
{
    const std::span<const Entity* const> named = keys.source.names.all(name);
    // An entity of that class is gone before the beam looks for it.
    if (named.empty() || named.front()->className == keys.game().nullClass) {
        return std::nullopt;
    }
    const Entity& end = *named.front();
    const Bounds brushes = keys.source.map.boundsOfMembers(end.id);
    return BeamEnd{brushes.isNone() ? end.origin() : brushes.center(),
                   named.size() > 1 || !brushes.isNone() || StockKeys(keys.game(), end).is(Stock::Monster)};
}

BrushShape rodBetween(const Vec3& from, const Vec3& to)
{
    constexpr double half = 0.5;
    const Vec3 way = to - from;
    const Orientation along = Orientation::fromAngles(yawOf(way), atan2Degrees(way.y, glm::length(horizontal(way))));
    std::vector<Face> faces = BrushShape::box({{-half, -half, -glm::length(way)}, {half, half, 0}}).faces();
    for (Face& face : faces) {
        for (Vec3& point : face.points) {
            point = from + along.toWorld(point);
        }
    }
    return BrushShape(std::move(faces));
}

} // namespace

std::optional<Part> stockBeam(const StockSource& keys)
{
    constexpr double reach = 2048;
    if (!keys.is(Stock::Beam) || keys.damage() < 1 || !keys.missingKey().empty()) {
        return std::nullopt;
    }
    Part part = keys.silent(Part::Kind::Kill);
    part.volume.clear();
    part.killsAfter = keys.hit() >= fullHealth ? 0 : keys.ticksToKill();
    part.startsOn = keys.has(Trait::StartsOn) || !(keys.has(Trait::StartsOff) || keys.waitsToBeFired());
    part.whenFired = Part::WhenFired::Toggles;
    if (keys.has(Trait::HeedsState)) {
        part.byState = {Action::Enable, Action::Disable};
    }
    const Vec3 origin = keys.source.entity.origin();
    const bool hasStart = keys.stockClass()->keyFor("start") != "start";
    const std::optional<BeamEnd> start = hasStart ? endNamed(keys, keys.text("start")) : BeamEnd{origin};
    const bool isAimed = keys.has(Trait::EndsAtTarget) || !keys.text("target").empty();
    const std::optional<BeamEnd> end =
        isAimed ? endNamed(keys, keys.text("target")) : BeamEnd{origin + keys.direction()};
    if (!start || !end || start->point == end->point) {
        part.isApproximate = true;
        return part;
    }
    part.isApproximate = start->isUncertain || end->isUncertain;
    const Vec3 from = start->point;
    const Vec3 way = keys.has(Trait::EndsAtTarget) ? end->point - from : glm::normalize(end->point - from) * reach;
    const double share = keys.firstFixedHit({from, from + way, {}, {contents::solid}}, false).value_or(1);
    if (const BrushShape rod = rodBetween(from, from + way * share); rod.solid() != nullptr) {
        part.drawn = rod.solid()->bounds();
        part.volume.emplace_back(rod);
    }
    return part;
}

} // namespace brushwalk
