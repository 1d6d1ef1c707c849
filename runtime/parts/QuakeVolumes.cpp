#include "runtime/base/Text.h"
#include "runtime/parts/QuakeKeys.h"

namespace brushwalk {
namespace {

using Kind = Part::Kind;

Part trigger(const PartSource& source, const QuakeKeys& keys, int wait)
{
    constexpr int notByTouch = 1;
    Part part = keys.begin(source, Kind::Trigger);
    part.wait = wait;
    part.message = keys.text("message");
    if (keys.isShootable()) {
        part.use = Part::Use::FromAfar;
    } else if (keys.flag(notByTouch)) {
        part.volume.clear();
    } else if (keys.number("angle") > 0) {
        part.facing = keys.direction();
    }
    return part;
}

Part relay(const PartSource& source, const QuakeKeys& keys, int count)
{
    Part part = keys.begin(source, Kind::Trigger);
    part.volume.clear();
    part.count = std::max(count, 1);
    part.wait = count > 0 ? endless : 0;
    part.message = keys.text("message");
    return part;
}

Part lying(const PartSource& source, const QuakeKeys& keys, Kind kind)
{
    Part part = keys.begin(source, kind);
    // Items drop to the floor, and the player reaches a little past its box.
    part.drawn = Bounds{{-32, -56, -32}, {32, 32, 32}}.moved(source.entity.origin());
    part.volume.emplace_back(part.drawn);
    part.wait = endless;
    return part;
}

/// Weapons and health are not carried, but picking one up still fires its target.
std::optional<Part> pickup(const PartSource& source, const QuakeKeys& keys)
{
    Part part = lying(source, keys, Kind::Trigger);
    return part.target.empty() && part.removes.empty() ? std::nullopt : std::optional(part);
}

Part doorKey(const PartSource& source, const QuakeKeys& keys)
{
    Part part = lying(source, keys, Kind::Item);
    part.item = ItemName(inventoryNameOf(source.entity));
    part.isUnique = true;
    part.isShown = true;
    return part;
}

/// Only a monster whose death does something is in play. A path to patrol is a target too, and does not count.
std::optional<Part> monster(const PartSource& source, const QuakeKeys& keys)
{
    Part part = keys.begin(source, Kind::Monster);
    part.target = keys.text("deathtarget").empty() ? part.target : keys.text("deathtarget");
    const auto reacts = [](const Entity* entity) {
        const Behaviour behaviour = entity->definition().behaviour;
        return behaviour != Behaviour::None && behaviour != Behaviour::QuakeMonster;
    };
    if (std::ranges::none_of(source.names.all(part.target), reacts) && source.names.all(part.removes).empty() &&
        Properties(source.entity).connections().empty()) {
        return std::nullopt;
    }
    part.drawn = Bounds{{-24, -24, -24}, {24, 40, 24}}.moved(source.entity.origin());
    part.volume.emplace_back(part.drawn);
    part.use = Part::Use::FromAfar;
    return part;
}

Part teleporter(const PartSource& source, const QuakeKeys& keys)
{
    constexpr double exitSpeed = 300;
    constexpr double originAboveFeet = 24;
    Part part = source.begin(Kind::Teleporter);
    if (part.volume.empty()) {
        // Quake 2's pad is a model, whose trigger floats just above it.
        part.drawn = Bounds{{-8, 8, -8}, {8, 24, 8}}.moved(source.entity.origin());
        part.volume.emplace_back(part.drawn);
    }
    if (const Entity* destination = source.names.place(keys.text("target"))) {
        const double lift = equalIgnoringCase(destination->className, "info_teleport_destination") ? 27 : 10;
        const double yaw = QuakeKeys(*destination).yaw();
        part.exit = Placement{destination->origin() + worldUp * (lift - originAboveFeet), wrapDegrees(yaw)};
        part.velocity = Orientation::fromAngles(yaw).forward * exitSpeed;
    }
    part.dormant = keys.isNamed();
    part.restsWhileInside = !part.dormant;
    part.use = part.dormant ? Part::Use::WithinReach : Part::Use::Never;
    part.useStandsIn = part.dormant;
    return part;
}

Part push(const PartSource& source, const QuakeKeys& keys)
{
    constexpr int onlyOnce = 1;
    Part part = source.begin(Kind::Push);
    part.velocity = keys.direction() * (10 * std::min(keys.speed(1000), 10000.0));
    if (const Entity* peak = source.names.place(keys.text("target"))) {
        part.velocity =
            throwTo(part.drawn.center(), peak->origin(), source.map.player().gravity).value_or(part.velocity);
    } else if (keys.flag(onlyOnce)) {
        part.wait = endless;
    }
    return part;
}

Part levelExit(const PartSource& source, const QuakeKeys& keys)
{
    Part part = keys.begin(source, Kind::Goal);
    part.isExit = true;
    part.wait = endless;
    part.message = keys.text("map").empty() ? "The exit" : "The exit to " + keys.text("map");
    return part;
}

} // namespace

std::optional<Part> quakeVolume(const PartSource& source)
{
    const QuakeKeys keys(source.entity);
    switch (source.entity.definition().behaviour) {
    case Behaviour::QuakeTrigger:
        return trigger(source, keys, ticksIn(keys.number("wait", 0.2)));
    case Behaviour::QuakeOnce:
        return trigger(source, keys, endless);
    case Behaviour::QuakeRelay:
        return relay(source, keys, 0);
    case Behaviour::QuakeCounter:
        return relay(source, keys, static_cast<int>(keys.number("count", 2)));
    case Behaviour::QuakePickup:
        return pickup(source, keys);
    case Behaviour::QuakeKey:
        return doorKey(source, keys);
    case Behaviour::QuakeMonster:
        return monster(source, keys);
    case Behaviour::QuakeTeleporter:
        return teleporter(source, keys);
    case Behaviour::QuakePush:
        return push(source, keys);
    case Behaviour::QuakeHurt:
        return keys.isDeadly() ? std::optional(source.begin(Kind::Kill)) : std::nullopt;
    case Behaviour::QuakeExit:
        return levelExit(source, keys);
    default:
        return std::nullopt;
    }
}

} // namespace brushwalk
