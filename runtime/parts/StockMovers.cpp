#include "runtime/geometry/Angles.h"
#include "runtime/parts/StockSource.h"

#include <cmath>

// Lifts, trains, fans and walls. Doors and buttons are in StockDoors.cpp.

namespace brushwalk {
namespace {

Part plat(const StockSource& keys)
{
    // A player who stands only on the lift's rim does not activate it.
    constexpr double rim = 25;
    Part part = keys.begin(Part::Kind::Door);
    const Vec3 size = part.drawn.size();
    const double height = keys.number("height");
    part.track = Track(-worldUp * (height != 0 ? height : keys.game().extentAlong(part.drawn, worldUp) - keys.lip()));
    part.track.moveTo(Vec3{0}, keys.speed());
    part.toggles = keys.has(Trait::Toggles);
    part.wait = part.toggles ? endless : ticksIn(keys.stockClass()->defaultOf("wait"));
    keys.setBlocking(part, Part::Blocked::Reverse);
    part.dormant = keys.has(Trait::NamedStartsUp) && !keys.name().empty();
    if (!keys.waitsToBeFired() && !part.toggles && !keys.has(Trait::NoTouch)) {
        part.zone =
            part.track.rangeOf(part.drawn).grown(Vec3{-std::min(rim, size.x / 2), 1, -std::min(rim, size.z / 2)});
        part.needsRider = true;
    }
    if (part.dormant || !part.zone) {
        StockSource::awaitFiring(part);
    }
    return part;
}

Part train(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    const Vec3 anchor = keys.game().anchorOf(part.drawn, keys.origin().value_or(Vec3{0}));
    const Entity* stop = keys.source.names.place(keys.text("target"));
    if (stop != nullptr) {
        part.track = Track(stop->origin() - anchor);
    }
    // The time at which the train leaves each corner. The first is left at once, whatever its wait.
    std::map<Id, double> departures;
    while (stop != nullptr && departures.emplace(stop->id, part.track.duration()).second) {
        const StockKeys left(keys.game(), *stop);
        const Vec3 from = stop->origin();
        stop = keys.source.names.place(left.text("target"));
        if (stop == nullptr) {
            break;
        }
        const StockKeys reached(keys.game(), *stop);
        const double speed = left.has(Trait::SetsSpeed) && left.number("speed") >= 1 ? left.speed() : keys.speed();
        const double inOneTick = std::max(speed, glm::length(stop->origin() - from) * ticksPerSecond);
        part.track.moveTo(stop->origin() - anchor, reached.has(Trait::Warps) ? inOneTick : speed);
        part.track.pause(reached.number("wait"));
        if (reached.number("wait") < 0 || reached.has(Trait::Halts)) {
            part.track.addStop();
        }
    }
    if (stop != nullptr) {
        part.track.loopFrom(departures.at(stop->id));
    }
    keys.setBlocking(part, Part::Blocked::Wait);
    part.toggles = keys.has(Trait::Toggles) && !keys.name().empty();
    part.dormant = keys.waitsToBeFired() && !keys.has(Trait::StartsOn);
    if (part.dormant) {
        StockSource::awaitFiring(part);
    }
    return part;
}

Part rotating(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    part.track.pivot = keys.origin().value_or(part.drawn.center());
    part.track.axis = keys.axis();
    part.track.spin = keys.speed() * (keys.has(Trait::Reversed) ? -1 : 1);
    part.toggles = keys.has(Trait::Toggles);
    part.dormant = keys.startsOff() || (keys.waitsToBeFired() && !keys.has(Trait::StartsOn));
    keys.setBlocking(part, Part::Blocked::Wait);
    return part;
}

/// A sine, in straight legs. Its `speed` is the seconds that a round takes.
Part bobbing(const StockSource& keys)
{
    constexpr int legs = 16;
    Part part = keys.silent(Part::Kind::Runner);
    const auto offsetAt = [&](int leg) {
        const double degrees = 360 * (static_cast<double>(leg % legs) / legs - keys.number("phase"));
        return keys.axis() * (keys.number("height") * Orientation::fromAngles(0, degrees).forward.y);
    };
    part.track = Track(offsetAt(0));
    for (int leg = 1; leg <= legs; ++leg) {
        if (const double way = glm::length(offsetAt(leg) - offsetAt(leg - 1)); way > tolerance::skin) {
            part.track.moveTo(offsetAt(leg), way * legs / keys.speed());
        } else {
            part.track.pause(keys.speed() / legs);
        }
    }
    part.track.loopFrom(0);
    part.blocked = Part::Blocked::Crush;
    return part;
}

std::optional<Part> stockWall(const StockSource& keys)
{
    Part part = keys.source.begin(Part::Kind::Fixture);
    part.startsHidden = keys.startsOff();
    if (keys.has(Trait::Toggles) || part.startsHidden) {
        part.whenFired = keys.has(Trait::Toggles) ? Part::WhenFired::Toggles : Part::WhenFired::Wakes;
    }
    // Where every entity has a name, most walls are never fired.
    const bool isAddressed =
        keys.game().hasNumberedTargets ? keys.source.names.isTargeted(keys.name()) : !keys.name().empty();
    return isAddressed || part.startsHidden ? std::optional(part) : std::nullopt;
}

Part breakable(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Fixture);
    part.breaks = true;
    part.opensOnTouch = keys.has(Trait::OpensOnTouch);
    part.startsHidden = keys.startsOff();
    part.whenFired = part.startsHidden ? Part::WhenFired::Wakes : Part::WhenFired::Acts;
    if (keys.has(Trait::Shootable) || (!keys.has(Trait::NeverShot) && !keys.waitsToBeFired())) {
        part.use = Part::Use::FromAfar;
    } else if (!part.opensOnTouch) {
        StockSource::awaitFiring(part);
    }
    return part;
}

} // namespace

std::optional<Part> stockMover(const StockSource& keys)
{
    constexpr int unbreakableGlass = 7;
    switch (keys.stockClass()->stock) {
    case Stock::Plat:
        return plat(keys);
    case Stock::Train:
        return train(keys);
    case Stock::Rotating:
        return rotating(keys);
    case Stock::Bobbing:
        return bobbing(keys);
    case Stock::Wall:
        return stockWall(keys);
    case Stock::Breakable:
        return keys.number("material") == unbreakableGlass ? stockWall(keys) : breakable(keys);
    default:
        return std::nullopt;
    }
}

} // namespace brushwalk
