#include "runtime/parts/StockSource.h"

namespace brushwalk {
namespace {

Bounds fieldAround(const Bounds& doors, const StockKeys& keys)
{
    if (keys.has(Trait::OpensNear)) {
        return doors.grown(Vec3{60, 8, 60});
    }
    const Vec3 size = doors.size();
    const int thinnest = size.x <= std::min(size.y, size.z) ? 0 : (size.z <= size.y ? 2 : 1);
    return doors.grown(axisVector(thinnest) * 120.0);
}

Part doorWithoutTrack(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Door);
    const bool takesKey = keys.has(Trait::UnlocksOnTouch) && !part.needs.empty();
    const bool answers = !keys.waitsToBeFired() && !keys.isShootable() && !keys.has(Trait::NoTouch) && !takesKey;
    if (answers && (keys.has(Trait::OpensNear) || keys.has(Trait::OpensInFront))) {
        part.zone = fieldAround(part.drawn, keys);
    }
    part.opensOnTouch = answers && keys.has(Trait::OpensOnTouch);
    part.use = keys.isShootable() ? Part::Use::FromAfar : Part::Use::WithinReach;
    part.useStandsIn = !answers && !keys.isShootable() && !keys.has(Trait::OpensOnUse);
    part.toggles = keys.has(Trait::Toggles);
    const bool returns = !takesKey && keys.number("wait") >= 0;
    part.wait = returns && !part.toggles ? ticksIn(keys.number("wait")) : endless;
    keys.setBlocking(part, returns && !keys.has(Trait::Crusher) ? Part::Blocked::Reverse : Part::Blocked::Wait);
    if (keys.startsOff()) {
        part.startsOn = false;
        part.whenFired = keys.has(Trait::ActsOnWaking) ? Part::WhenFired::WakesAndActs : Part::WhenFired::Wakes;
    }
    if (keys.has(Trait::FiresAtEnds)) {
        const double delay = part.delay * secondsPerTick;
        const Signal shut = keys.has(Trait::StartsOpen) ? Signal::Opened : Signal::Closed;
        for (Connection each : {Connection{Signal::Opened, part.target, Action::Fire, delay},
                                {Signal::Closed, part.target, Action::Fire, delay},
                                {shut, keys.text("netname")}}) {
            if (!each.target.empty()) {
                part.implied.push_back(std::move(each));
            }
        }
        part.target.clear();
    }
    return part;
}

Part slidingDoor(const StockSource& keys)
{
    Part part = doorWithoutTrack(keys);
    const Vec3 open = keys.direction() * (keys.game().extentAlong(part.drawn, keys.direction()) - keys.lip());
    const bool startsOpen = keys.has(Trait::StartsOpen);
    part.track = Track(startsOpen ? open : Vec3{0});
    part.track.moveTo(startsOpen ? Vec3{0} : open, keys.speed());
    return part;
}

Part rotatingDoor(const StockSource& keys)
{
    Part part = doorWithoutTrack(keys);
    const double open = keys.number("distance") * (keys.has(Trait::Reversed) ? -1 : 1);
    const bool startsOpen = keys.has(Trait::StartsOpen);
    part.track = Track(Vec3{0}, startsOpen ? open : 0);
    part.track.pivot = keys.origin().value_or(part.drawn.center());
    part.track.axis = keys.axis();
    part.track.turnTo(startsOpen ? 0 : open, keys.speed());
    part.swingsAway = keys.has(Trait::SwingsAway) && !keys.has(Trait::OneWay) && keys.axis() == worldUp && !startsOpen;
    return part;
}

/// It moves aside, pauses, and then moves along its angle.
Part secretDoor(const StockSource& keys)
{
    constexpr double speed = 50;
    Part part = keys.begin(Part::Kind::Door);
    const Orientation heading = Orientation::fromAngles(keys.yaw());
    const Vec3 aside =
        keys.has(Trait::FirstDown) ? -worldUp : heading.right * (keys.has(Trait::FirstLeft) ? -1.0 : 1.0);
    const Vec3 halfway = aside * keys.game().extentAlong(part.drawn, aside);
    part.track.moveTo(halfway, speed);
    part.track.pause(1);
    part.track.moveTo(halfway + heading.forward * keys.game().extentAlong(part.drawn, heading.forward), speed);
    part.wait = keys.has(Trait::Once) ? endless : ticksIn(keys.number("wait"));
    keys.setBlocking(part, Part::Blocked::Wait);
    if (keys.name().empty() || keys.has(Trait::Shootable)) {
        part.use = Part::Use::FromAfar;
    } else {
        StockSource::awaitFiring(part);
    }
    return part;
}

Part stockButton(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Door);
    const double travel =
        keys.has(Trait::StaysPut) ? 0 : keys.game().extentAlong(part.drawn, keys.direction()) - keys.lip();
    part.track.moveTo(keys.direction() * travel, keys.speed());
    const bool waits = keys.waitsToBeFired() || keys.has(Trait::NoTouch);
    part.opensOnTouch = keys.has(Trait::OpensOnTouch) && !keys.isShootable() && !waits;
    part.use = keys.isShootable() ? Part::Use::FromAfar : Part::Use::WithinReach;
    part.useStandsIn = waits && !keys.isShootable();
    part.firesWhenOpen = true;
    part.toggles = keys.has(Trait::Toggles);
    part.wait = part.toggles ? endless : ticksIn(keys.number("wait"));
    if (part.toggles && !part.target.empty()) {
        part.implied.push_back({Signal::Closed, part.target, Action::Fire, part.delay * secondsPerTick});
    }
    part.message = keys.text("message");
    return part;
}

/// Seconds, for a wheel's whole turn at this speed.
double turningTime(const StockKeys& wheel, double speed)
{
    return std::max(std::abs(wheel.number("distance")) / speed, secondsPerTick);
}

bool turnsBack(const StockKeys& wheel)
{
    return wheel.has(Trait::Returns) && wheel.number("returnspeed") > 0;
}

/// One press stands in for holding the use key through the whole turn, and the next for turning it back.
Part momentaryButton(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Door);
    part.use = Part::Use::WithinReach;
    part.firesWhenOpen = true;
    part.toggles = !turnsBack(keys);
    part.wait = part.toggles ? endless : ticksPerSecond;
    part.implied.push_back({Signal::Opened, keys.text("target"), Action::Open});
    if (part.toggles) {
        part.implied.push_back({Signal::Closed, keys.text("target"), Action::Close});
    }
    return part;
}

Part momentaryDoor(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Door);
    const Vec3 open = keys.direction() * (keys.game().extentAlong(part.drawn, keys.direction()) - keys.lip());
    const bool startsOpen = keys.has(Trait::StartsOpen);
    double seconds = secondsPerTick;
    part.wait = endless;
    for (const auto& [id, entity] : keys.source.map.entities()) {
        if (keys.name().empty() || entity->properties.text("target") != keys.name()) {
            continue;
        }
        if (const StockKeys wheel(keys.game(), *entity);
            wheel.is(Stock::MomentaryButton) && !keys.source.map.isOmitted(*entity)) {
            seconds = turningTime(wheel, wheel.speed());
            if (turnsBack(wheel)) {
                // It closes as fast as it opens, and so waits until it is half shut at the right time.
                part.wait = ticksIn(std::max(turningTime(wheel, wheel.number("returnspeed")) - seconds, 0.0) / 2);
            }
            part.isApproximate = part.isApproximate || turnsBack(wheel) || wheel.number("distance") <= 0;
        }
    }
    part.track = Track(startsOpen ? open : Vec3{0});
    part.track.glideTo(startsOpen ? Vec3{0} : open, 0, seconds);
    // In its game it moves only while the player stays at the wheel, so it cannot be ridden away.
    constexpr double widestLeaf = 32;
    part.isApproximate = part.isApproximate || std::min(part.drawn.size().x, part.drawn.size().z) > widestLeaf;
    return part;
}

struct Leaf {
    Part* part;
    StockKeys keys;

    bool joins(const Leaf& other) const
    {
        const auto links = [](const Leaf& leaf) {
            return leaf.keys.has(Trait::LinksByTouch) && !leaf.keys.has(Trait::Unlinked);
        };
        return (links(*this) && links(other) && part->drawn.meets(other.part->drawn)) ||
               (!keys.text("team").empty() && keys.text("team") == other.keys.text("team"));
    }
};

/// What locks one leaf locks them all.
void makeTeam(std::span<const Leaf> team, int number)
{
    Bounds all = Bounds::none();
    for (const Leaf& leaf : team) {
        all.include(leaf.part->drawn);
    }
    const bool hasField = std::ranges::all_of(team, [](const Leaf& leaf) { return leaf.part->zone.has_value(); });
    const auto keyed = std::ranges::find_if(
        team, [](const Leaf& leaf) { return leaf.keys.has(Trait::UnlocksOnTouch) && !leaf.part->needs.empty(); });
    for (const Leaf& leaf : team) {
        Part& door = *leaf.part;
        door.team = number;
        door.useStandsIn = door.useStandsIn || (door.zone && !hasField);
        door.zone = hasField ? std::optional(fieldAround(all, leaf.keys)) : std::nullopt;
        if (keyed != team.end()) {
            door.needs = keyed->part->needs;
            door.spends = keyed->part->spends;
            door.opensOnTouch = true;
            door.use = door.useStandsIn ? Part::Use::Never : door.use;
            door.useStandsIn = false;
        }
    }
}

} // namespace

std::optional<Part> stockDoor(const StockSource& keys)
{
    switch (keys.stockClass()->stock) {
    case Stock::Door:
        return slidingDoor(keys);
    case Stock::RotatingDoor:
        return rotatingDoor(keys);
    case Stock::SecretDoor:
        return secretDoor(keys);
    case Stock::Button:
        return stockButton(keys);
    case Stock::MomentaryButton:
        return momentaryButton(keys);
    case Stock::MomentaryDoor:
        return momentaryDoor(keys);
    default:
        return std::nullopt;
    }
}

void joinStockDoors(const Map& map, const GameProfile& game, std::span<Part> parts)
{
    std::vector<Leaf> leaves;
    for (Part& part : parts) {
        if (const StockKeys keys(game, *map.entity(part.id)); keys.is(Stock::Door) || keys.is(Stock::RotatingDoor)) {
            leaves.push_back({&part, keys});
        }
    }
    int number = 0;
    for (const Leaf& first : leaves) {
        if (first.part->team != 0) {
            continue;
        }
        first.part->team = ++number;
        std::vector<Leaf> team{first};
        for (std::size_t next = 0; next < team.size(); ++next) {
            for (const Leaf& other : leaves) {
                if (other.part->team == 0 && team[next].joins(other)) {
                    other.part->team = number;
                    team.push_back(other);
                }
            }
        }
        makeTeam(team, number);
    }
}

} // namespace brushwalk
