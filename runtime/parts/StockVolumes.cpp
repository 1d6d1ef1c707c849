#include "runtime/parts/StockSource.h"
#include "runtime/parts/games/ContentsRules.h"
#include "runtime/parts/games/FaceNumbers.h"
#include "runtime/parts/games/Liquids.h"

#include <cmath>

namespace brushwalk {
namespace {

/// For a volume that firings switch on and off.
Part switched(const StockSource& keys, Part part)
{
    part.startsOn = part.startsOn && !keys.startsOff();
    if (keys.has(Trait::Toggles) || keys.startsOff()) {
        part.whenFired = keys.has(Trait::Toggles) ? Part::WhenFired::Toggles : Part::WhenFired::Wakes;
    }
    if (keys.has(Trait::NoTouch) || keys.has(Trait::ActsWhenFired)) {
        part.volume.clear();
    }
    part.actsFromAfar = keys.has(Trait::ActsWhenFired);
    return part;
}

Part stockTrigger(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Trigger);
    part.wait = keys.has(Trait::Once) ? endless : ticksIn(keys.number("wait"));
    part.message = keys.text("message");
    if (keys.isShootable()) {
        part.use = Part::Use::FromAfar;
        return part;
    }
    if (keys.has(Trait::Faced) && keys.number("angle") > 0) {
        part.facing = keys.direction();
    }
    return switched(keys, std::move(part));
}

Part lying(const StockSource& keys, Part::Kind kind)
{
    Part part = keys.begin(kind);
    // Items drop to the floor, and the player reaches a little past its box.
    if (part.volume.empty()) {
        part.drawn = Bounds{{-32, -56, -32}, {32, 32, 32}}.moved(keys.source.entity.origin());
        part.volume.emplace_back(part.drawn);
    }
    part.wait = endless;
    return part;
}

/// Weapons and health are not carried, but picking one up still fires its target.
std::optional<Part> pickup(const StockSource& keys)
{
    Part part = lying(keys, Part::Kind::Trigger);
    return part.target.empty() && part.removes.empty() && part.implied.empty() ? std::nullopt : std::optional(part);
}

/// How far a key falls as play begins; empty if its game removes it.
std::optional<double> dropOf(const StockSource& keys)
{
    const std::optional<Bounds>& box = keys.game().itemBox;
    if (!box) {
        return 0;
    }
    const Map& map = keys.source.map;
    const Vec3 origin = keys.source.entity.origin();
    const Sweep fall{origin, origin - worldUp * keys.game().itemDrop, box->grown(-1)};
    std::optional<double> drop;
    for (const auto& [id, brush] : map.brushes()) {
        const ConvexSolid* const solid = brush->shape.solid();
        if (solid == nullptr || !solid->bounds().meets(fall.region()) || (brush->contents & contents::blocking) == 0 ||
            map.roleOf(*brush) == Role::Volume || map.isOmitted(*brush)) {
            continue;
        }
        // A mover may start elsewhere than it is drawn.
        const std::optional<Meeting> meeting = Collider(brush->shape).meet(fall);
        if (meeting && meeting->entry <= 0 && map.roleOf(*brush) == Role::WorldPart) {
            return std::nullopt;
        }
        if (meeting) {
            drop = std::min(drop.value_or(worldLimit), std::max(meeting->entry * keys.game().itemDrop - 1, 0.0));
        }
    }
    return drop;
}

std::optional<Part> doorKey(const StockSource& keys)
{
    const std::optional<double> drop = dropOf(keys);
    if (!drop) {
        return std::nullopt;
    }
    Part part = lying(keys, Part::Kind::Item);
    // Its reach below allows for a short drop.
    if (constexpr double allowed = 32; *drop > allowed) {
        part.track = Track(-worldUp * *drop);
        part.volume = {Collider(part.drawn.moved(-worldUp * *drop))};
        part.drawn.min.y -= *drop;
    }
    part.item = ItemName(inventoryNameOf(keys.source.entity));
    part.isUnique = keys.has(Trait::Unique);
    part.isShown = true;
    return switched(keys, std::move(part));
}

/// Only a monster whose death does something is in play. A path to patrol is a target too, and does not count.
std::optional<Part> monster(const StockSource& keys)
{
    constexpr int onDeath = 4;
    const PartSource& source = keys.source;
    Part part = keys.begin(Part::Kind::Monster);
    part.target = keys.has(Trait::Patrols) ? "" : part.target;
    part.target = keys.text("deathtarget").empty() ? part.target : keys.text("deathtarget");
    part.target = keys.number("TriggerCondition") == onDeath ? keys.text("TriggerTarget") : part.target;
    if (const StockClass* dropped = keys.game().find(keys.text("item"));
        dropped != nullptr && dropped->stock == Stock::Key) {
        part.item = ItemName(keys.text("item"));
    }
    const auto reacts = [&](const Entity* entity) {
        const StockClass* const target = keys.game().find(*entity);
        return target != nullptr ? target->stock != Stock::Monster && target->stock != Stock::PathCorner &&
                                       target->stock != Stock::Scenery
                                 : entity->definition().behaviour != Behaviour::None || entity->role() == Role::Model;
    };
    if (std::ranges::none_of(source.names.all(part.target), reacts) && source.names.all(part.removes).empty() &&
        part.item.text().empty() && part.implied.empty() && Properties(source.entity).connections().empty()) {
        return std::nullopt;
    }
    // Where the player's origin is at the feet, so is a monster's.
    const double below = keys.game().spawnHeight == 23 ? 24 : 0;
    part.drawn = Bounds{{-24, -below, -24}, {24, 64 - below, 24}}.moved(source.entity.origin());
    part.volume.emplace_back(part.drawn);
    part.use = Part::Use::FromAfar;
    return switched(keys, std::move(part));
}

Part stockTeleporter(const StockSource& keys)
{
    const Entity& entity = keys.source.entity;
    Part part = switched(keys, keys.silent(Part::Kind::Teleporter));
    if (keys.has(Trait::Pad) && part.volume.empty()) {
        part.drawn = Bounds{{-8, 8, -8}, {8, 24, 8}}.moved(entity.origin());
        part.volume.emplace_back(part.drawn);
    }
    if (const Entity* destination =
            keys.has(Trait::LeadsToItself) ? &entity : keys.source.names.place(keys.text("target"))) {
        const StockKeys there(keys.game(), *destination);
        const double own = there.is(Stock::Destination) ? there.stockClass()->defaultOf("feet") : 0;
        const double feet = own != 0 ? own : keys.stockClass()->defaultOf("feet");
        part.exit = Placement{destination->origin() + worldUp * feet, wrapDegrees(there.yaw())};
        part.velocity = Orientation::fromAngles(there.yaw()).forward * keys.stockClass()->defaultOf("exitSpeed");
    }
    part.dormant = keys.waitsToBeFired();
    part.restsWhileInside = !part.dormant && !part.actsFromAfar;
    if (part.dormant) {
        StockSource::awaitFiring(part);
    }
    return part;
}

std::optional<Part> stockPush(const StockSource& keys)
{
    Part part = switched(keys, keys.silent(Part::Kind::Push));
    part.carries = keys.has(Trait::Carries) && !keys.has(Trait::Once);
    part.velocity =
        keys.direction() * (std::min(keys.speed(), 10000.0) * (keys.has(Trait::Carries) || part.actsFromAfar ? 1 : 10));
    if (const double cap = keys.game().velocityCap; cap > 0) {
        part.velocity = glm::clamp(part.velocity, -cap, cap);
    }
    if (const Entity* peak = keys.has(Trait::Aimed) ? keys.source.names.place(keys.text("target")) : nullptr) {
        part.velocity =
            throwTo(part.drawn.center(), peak->origin(), keys.source.map.player().gravity).value_or(part.velocity);
    } else if (keys.has(Trait::Once)) {
        part.wait = endless;
    }
    return glm::length(part.velocity) >= 1 ? std::optional(part) : std::nullopt;
}

/// Its brushes stay a solid, and what carries the player is a thin volume on top of them.
std::optional<Part> conveyor(const StockSource& keys)
{
    Part part = keys.source.begin(Part::Kind::Push);
    part.drawn.min.y = part.drawn.max.y;
    part.drawn.max.y += 1;
    part.volume = {Collider(part.drawn)};
    part.carries = true;
    part.velocity = horizontal(keys.direction()) * keys.number("speed");
    if (keys.has(Trait::ByCurrents)) {
        std::set<std::uint32_t> currents;
        for (const Id member : keys.source.map.membersOf(part.id)) {
            const Brush* const brush = keys.source.map.brush(member);
            currents.insert(brush != nullptr ? contentsBitsOf(*brush, keys.game()) & faceBits::currents : 0);
        }
        part.isApproximate = currents.size() > 1;
        currents.erase(0);
        if (currents.empty()) {
            return std::nullopt;
        }
        // Its own `speed`, and whether it is switched on, never reach the player's movement.
        part.velocity = currentOf(*currents.begin()) * keys.stockClass()->defaultOf("speed");
        part.isSpeedCapped = true;
    }
    return keys.has(Trait::NoTouch) || keys.has(Trait::Passable) ? std::nullopt : std::optional(part);
}

std::optional<Part> hurt(const StockSource& keys)
{
    Part part = switched(keys, keys.silent(Part::Kind::Kill));
    if (keys.has(Trait::Deadly) || keys.damage() >= fullHealth) {
        return part;
    }
    part.killsAfter = keys.ticksToKill();
    return part.killsAfter > 0 ? std::optional(part) : std::nullopt;
}

/// It goes by its bounds, whatever its brushes.
Part killBox(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Kill);
    part.volume = {Collider(part.drawn)};
    part.dormant = true;
    return part;
}

Part playerZone(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Trigger);
    part.dormant = true;
    part.target = keys.text("intarget");
    part.implied.push_back({Signal::Closed, keys.text("outtarget")});
    // The survey runs firings on without the player, who is then never inside.
    part.isApproximate = true;
    return part;
}

Part gravityVolume(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Trigger);
    part.gravityScale = keys.number("gravity");
    return part;
}

Part levelExit(const StockSource& keys)
{
    Part part = switched(keys, keys.begin(Part::Kind::Goal));
    if (!part.actsFromAfar && part.volume.empty() && keys.source.entity.position) {
        part.volume.emplace_back(part.drawn = part.drawn.grown(16));
    }
    part.isExit = true;
    part.wait = endless;
    const std::string next = keys.text(keys.game().nextMapKey);
    part.message = next.empty() ? "The exit" : "The exit to " + next;
    return part;
}

} // namespace

std::optional<Part> stockVolume(const StockSource& keys)
{
    switch (keys.stockClass()->stock) {
    case Stock::Trigger:
        return stockTrigger(keys);
    case Stock::Pickup:
        return pickup(keys);
    case Stock::Key:
        return doorKey(keys);
    case Stock::Monster:
        return monster(keys);
    case Stock::Teleporter:
        return stockTeleporter(keys);
    case Stock::Push:
        return stockPush(keys);
    case Stock::Conveyor:
        return conveyor(keys);
    case Stock::Hurt:
        return hurt(keys);
    case Stock::KillBox:
        return killBox(keys);
    case Stock::Zone:
        return playerZone(keys);
    case Stock::Gravity:
        return gravityVolume(keys);
    case Stock::Exit:
        return levelExit(keys);
    default:
        return std::nullopt;
    }
}

} // namespace brushwalk
