#include "runtime/base/Text.h"
#include "runtime/parts/StockSource.h"

#include <array>
#include <cmath>

// Lifts, fans, walls and breakables.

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
    if (keys.has(Trait::Turns) && keys.number("rotation") != 0) {
        part.track.pivot = keys.origin().value_or(Vec3{0});
        part.track.axis = keys.axis();
        // A shorter way still takes a second to turn.
        const double seconds = glm::length(part.track.keys().front().offset) / keys.speed();
        part.track.glideTo(Vec3{0}, keys.number("rotation"), seconds < 0.1 ? 1 : seconds);
    } else {
        part.track.moveTo(Vec3{0}, keys.speed());
    }
    part.toggles = keys.has(Trait::Toggles);
    if (part.toggles && keys.has(Trait::HeedsState)) {
        // On is at the bottom.
        part.byState = {Action::Close, Action::Open};
    }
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

/// It is a runner, since a rider neither holds it at an end nor waits for it to come back.
Part shuttle(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    const Vec3 far = worldUp * (keys.number("height") * (keys.has(Trait::Reversed) ? 1 : -1));
    for (const Vec3& end : {far, Vec3{0}}) {
        part.track.moveTo(end, keys.speed());
        part.track.pause(keys.number("wait"));
        if (!keys.has(Trait::Loops) && (end != far || !keys.has(Trait::Returns))) {
            part.track.addStop();
        }
    }
    part.track.loopFrom(0);
    part.dormant = true;
    part.zone = part.track.rangeOf(part.drawn).grown(1);
    part.needsRider = true;
    // In its game a firing starts it only until it has first moved.
    part.exactFirings = 0;
    keys.setBlocking(part, Part::Blocked::Wait);
    return part;
}

/// The offsets of its floors, by their numbers.
std::map<int, Vec3> floorOffsetsOf(const StockSource& keys)
{
    constexpr std::string_view start = "floorpos_";
    std::map<int, Vec3> floors;
    for (const KeyValues::Entry& entry : keys.source.entity.properties.entries()) {
        if (lowerCase(entry.key).starts_with(start)) {
            std::array<double, 4> numbers{};
            readNumbers(entry.key.substr(start.size()) + " " + keys.text(entry.key), numbers);
            const auto [floor, x, y, z] = numbers;
            floors.emplace(static_cast<int>(std::clamp(floor, -1e6, 1e6)),
                           glm::clamp(Vec3{x, z, -y}, -worldLimit, worldLimit) - keys.source.entity.origin());
        }
    }
    return floors;
}

/// A touch or a firing sends it to one floor. Any other is worked from a panel, for which the use key stands in.
Part car(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    const std::map<int, Vec3> floors = floorOffsetsOf(keys);
    const auto floorUnder = [&](std::string_view key) { return floors.find(static_cast<int>(keys.number(key))); };
    const auto first = floorUnder("floor");
    const Vec3 home = first != floors.end() ? first->second : Vec3{0};
    const auto goTo = [&](const Vec3& offset) {
        const double way = glm::length(offset - part.track.keys().back().offset);
        const double speed = keys.number("move_speed");
        part.track.glideTo(offset, 0, std::max(speed >= 1 ? way / speed : keys.number("move_time"), secondsPerTick));
    };
    part.track = Track(home);
    part.dormant = true;
    const auto called = floorUnder("triggerFloor");
    const bool returns = keys.number("returnTime") > 0;
    part.opensOnTouch = keys.has(Trait::OpensOnTouch) && called != floors.end() && called != first;
    // It works its floors' doors, and goes to its first floor from where it is drawn as play begins.
    part.isApproximate =
        !part.opensOnTouch || glm::length(home) > tolerance::skin || (returns && floorUnder("returnFloor") != first) ||
        std::ranges::any_of(keys.source.entity.properties.entries(), [](const KeyValues::Entry& entry) {
            return lowerCase(entry.key).starts_with("floordoor_");
        });
    if (part.opensOnTouch) {
        constexpr double afterTouch = 0.25;
        part.track.pause(afterTouch);
        goTo(called->second);
        if (!returns) {
            part.track.haltAtEnd();
            return part;
        }
        part.track.pause(keys.number("returnTime"));
    } else {
        part.use = Part::Use::WithinReach;
        for (const auto& [number, offset] : floors) {
            if (offset != home) {
                goTo(offset);
                part.track.addStop();
            }
        }
    }
    goTo(home);
    part.track.addStop();
    part.track.loopFrom(0);
    return part;
}

/// Its `height` is a speed.
Part riser(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    const double seconds = std::max(keys.number("time"), secondsPerTick);
    part.track.glideTo(worldUp * std::clamp(keys.number("height") * seconds, -worldLimit, worldLimit), 0, seconds);
    part.track.haltAtEnd();
    part.dormant = true;
    // In its game each firing takes it as far again.
    part.exactFirings = 1;
    StockSource::awaitFiring(part);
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

std::optional<Part> stockWall(const StockSource& keys)
{
    Part part = keys.source.begin(Part::Kind::Fixture);
    part.startsHidden = keys.startsOff();
    if (keys.has(Trait::Toggles) || part.startsHidden) {
        part.whenFired = keys.has(Trait::Toggles) ? Part::WhenFired::Toggles : Part::WhenFired::Wakes;
    }
    if (part.whenFired == Part::WhenFired::Toggles) {
        part.byState = {Action::Enable, Action::Disable};
    }
    // Where every entity has a name, most walls are never fired.
    const bool isAddressed =
        keys.game().hasNumberedTargets ? keys.source.names.isTargeted(keys.name()) : !keys.name().empty();
    return isAddressed || part.startsHidden ? std::optional(part) : std::nullopt;
}

/// It is where it would land, from the moment that it appears.
Part fallen(const StockSource& keys)
{
    Part part = keys.source.begin(Part::Kind::Fixture);
    part.startsHidden = keys.startsOff();
    part.whenFired = part.startsHidden ? Part::WhenFired::Wakes : Part::WhenFired::Acts;
    // The game takes a unit off each side, so that it does not stick to the walls.
    const Sweep fall{Vec3{0}, -worldUp * worldLimit, part.drawn.grown(-1), {contents::solid | contents::window}};
    const std::optional<double> share = keys.firstFixedHit(fall, true);
    part.track = Track(fall.to * share.value_or(0));
    part.isApproximate = !share;
    return part;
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
    case Stock::Shuttle:
        return shuttle(keys);
    case Stock::Car:
        return car(keys);
    case Stock::Riser:
        return riser(keys);
    case Stock::Rotating:
        return rotating(keys);
    case Stock::Falling:
        return fallen(keys);
    case Stock::Wall:
        return stockWall(keys);
    case Stock::Breakable:
        return keys.number("material") == unbreakableGlass ? stockWall(keys) : breakable(keys);
    default:
        return std::nullopt;
    }
}

} // namespace brushwalk
