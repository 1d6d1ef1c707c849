#include "runtime/parts/LogicParts.h"

namespace brushwalk {
namespace {

/// A part with the keys that all of these classes share.
Part sender(const PartSource& source, Part::Kind kind)
{
    Part part = source.begin(kind);
    const Properties given(source.entity);
    part.target = given.text("target");
    part.message = given.text("message");
    part.delay = source.entity.definition().key("delay") != nullptr ? ticksIn(given.number("delay")) : 0;
    return part;
}

/// A point entity is touched at its marker.
void touchAtMarker(const PartSource& source, Part& part)
{
    if (const std::optional<Bounds> marker = source.map.markerBounds(source.entity)) {
        part.drawn = *marker;
        part.volume.emplace_back(*marker);
        part.isShown = true;
    }
}

} // namespace

Part itemPart(const PartSource& source)
{
    Part part = sender(source, Part::Kind::Item);
    part.item = ItemName(inventoryNameOf(source.entity));
    touchAtMarker(source, part);
    return part;
}

Part checkpointPart(const PartSource& source)
{
    Part part = sender(source, Part::Kind::Checkpoint);
    part.restsWhileInside = true;
    touchAtMarker(source, part);
    const Vec3 middle = part.drawn.center();
    const Bounds body = source.map.player().box();
    const Vec3 inside = source.map.player().flies() ? middle : Vec3{middle.x, part.drawn.min.y - body.min.y, middle.z};
    part.exit = Placement{part.isShown ? source.entity.origin() : inside, source.entity.yaw};
    return part;
}

Part counterPart(const PartSource& source)
{
    Part part = sender(source, Part::Kind::Trigger);
    part.volume.clear();
    part.count = static_cast<int>(Properties(source.entity).number("count"));
    part.wait = endless;
    return part;
}

Part relayPart(const PartSource& source)
{
    Part part = sender(source, Part::Kind::Trigger);
    part.volume.clear();
    part.passesEach = true;
    part.wait = Properties(source.entity).isOn("once") ? endless : 0;
    return part;
}

Part flagPart(const PartSource& source)
{
    Part part = source.begin(Part::Kind::Flag);
    part.volume.clear();
    part.startsOn = Properties(source.entity).isOn("on");
    return part;
}

std::optional<Part> connectedPart(const PartSource& source)
{
    const Entity& entity = source.entity;
    const bool connects = !Properties(entity).connections().empty();
    const bool isSolid = entity.role() == Role::Actor ||
                         (entity.role() != Role::Volume && !source.map.boundsOfMembers(entity.id).isNone());
    const bool isSign = entity.definition().behaviour == Behaviour::Sign;
    if (!connects && !((isSolid || isSign) && source.names.isConnected(entity.targetName()))) {
        return std::nullopt;
    }
    Part part = source.begin(isSolid || isSign ? Part::Kind::Fixture : Part::Kind::Trigger);
    part.volume.clear();
    return part;
}

void addLock(const Entity& entity, Part& part)
{
    const Properties given(entity);
    if (entity.properties.contains("enabled") && entity.definition().key("enabled") != nullptr) {
        part.startsOn = given.isOn("enabled");
    }
    const std::vector<Need> needs = given.needs();
    for (const Need& need : needs) {
        const auto same = std::ranges::find_if(part.needs, [&](const Condition& other) {
            return other.name.text() == need.name && other.absent == need.absent;
        });
        if (same == part.needs.end()) {
            part.needs.push_back({.name = ItemName(need.name), .absent = need.absent});
        } else if (!need.absent) {
            ++same->count;
        }
    }
    if (needs.empty()) {
        return;
    }
    part.spends = given.isOn("spends");
    part.lockedMessage = given.text("lockedMessage");
    if (part.kind == Part::Kind::Runner && !part.dormant) {
        part.zone = part.track.rangeOf(part.drawn).grown(1);
        part.needsRider = true;
    }
}

} // namespace brushwalk
