#include "runtime/base/Text.h"
#include "runtime/parts/QuakeKeys.h"

namespace brushwalk {
namespace {

using Kind = Part::Kind;

const Vec3 doorRange{60, 8, 60};

namespace doorFlag {
constexpr int startsOpen = 1;
constexpr int reversed = 2;
constexpr int notLinked = 4;
constexpr int needsGoldKey = 8;
constexpr int needsSilverKey = 16;
constexpr int toggles = 32;
constexpr int aboutX = 64;
constexpr int aboutY = 128;
} // namespace doorFlag

double extentAlong(const Part& part, const Vec3& direction)
{
    return glm::dot(glm::abs(direction), part.drawn.size());
}

Part::Blocked crushesOr(const QuakeKeys& keys, Part::Blocked otherwise)
{
    return keys.isDeadly() ? Part::Blocked::Crush : otherwise;
}

/// The middle of the brush that wears the `origin` texture, or else the entity's own origin.
Vec3 pivotOf(const PartSource& source, const Part& part)
{
    for (const Id member : source.map.membersOf(source.entity.id)) {
        const Brush* const brush = source.map.brush(member);
        if (brush != nullptr && brush->shape.solid() != nullptr &&
            lowerCase(brush->shape.faces().front().material).ends_with("origin")) {
            return brush->shape.solid()->bounds().center();
        }
    }
    return source.entity.position.value_or(part.drawn.center());
}

/// Quake's X is ours, its Y our -Z, and its Z our Y.
Vec3 quakeAxis(bool aboutX, bool aboutY)
{
    return aboutX ? Vec3{1, 0, 0} : (aboutY ? Vec3{0, 0, -1} : worldUp);
}

Part doorWithoutTrack(const PartSource& source, const QuakeKeys& keys)
{
    Part part = keys.begin(source, Kind::Door);
    for (const auto& [flag, key] :
         {std::pair(doorFlag::needsGoldKey, "gold key"), {doorFlag::needsSilverKey, "silver key"}}) {
        if (keys.flag(flag) && source.names.playsAsQuake()) {
            part.needs = {{.name = ItemName(key)}};
        }
    }
    const bool needsKey = !part.needs.empty();
    if (!keys.isNamed() && !keys.isShootable() && !needsKey) {
        part.zone = part.drawn.grown(doorRange);
    }
    part.use = keys.isShootable() ? Part::Use::FromAfar : Part::Use::WithinReach;
    part.toggles = keys.flag(doorFlag::toggles);
    part.wait = part.toggles || needsKey ? endless : ticksIn(keys.number("wait", 3));
    part.blocked = crushesOr(keys, part.wait == endless ? Part::Blocked::Wait : Part::Blocked::Reverse);
    return part;
}

Part slidingDoor(const PartSource& source, const QuakeKeys& keys)
{
    Part part = doorWithoutTrack(source, keys);
    const Vec3 open = keys.direction() * (extentAlong(part, keys.direction()) - keys.number("lip", 8));
    const bool startsOpen = keys.flag(doorFlag::startsOpen);
    part.track = Track(startsOpen ? open : Vec3{0});
    part.track.moveTo(startsOpen ? Vec3{0} : open, keys.speed(100));
    return part;
}

Part rotatingDoor(const PartSource& source, const QuakeKeys& keys)
{
    Part part = doorWithoutTrack(source, keys);
    const double open = keys.number("distance", 90) * (keys.flag(doorFlag::reversed) ? -1 : 1);
    const bool startsOpen = keys.flag(doorFlag::startsOpen);
    part.track = Track(Vec3{0}, startsOpen ? open : 0);
    part.track.pivot = pivotOf(source, part);
    part.track.axis = quakeAxis(keys.flag(doorFlag::aboutX), keys.flag(doorFlag::aboutY));
    part.track.turnTo(startsOpen ? 0 : open, keys.speed(100));
    return part;
}

/// It moves aside, pauses, and then moves along its angle.
Part secretDoor(const PartSource& source, const QuakeKeys& keys)
{
    constexpr int opensOnce = 1;
    constexpr int firstLeft = 2;
    constexpr int firstDown = 4;
    constexpr int alwaysShootable = 16;
    constexpr double speed = 50;
    Part part = keys.begin(source, Kind::Door);
    const Orientation heading = Orientation::fromAngles(keys.yaw());
    const Vec3 aside = keys.flag(firstDown) ? -worldUp : heading.right * (keys.flag(firstLeft) ? -1.0 : 1.0);
    const Vec3 halfway = aside * extentAlong(part, aside);
    part.track.moveTo(halfway, speed);
    part.track.pause(1);
    part.track.moveTo(halfway + heading.forward * extentAlong(part, heading.forward), speed);
    part.wait = keys.flag(opensOnce) ? endless : ticksIn(keys.number("wait", 5));
    part.use = !keys.isNamed() || keys.flag(alwaysShootable) ? Part::Use::FromAfar : Part::Use::WithinReach;
    part.useStandsIn = part.use == Part::Use::WithinReach;
    return part;
}

Part button(const PartSource& source, const QuakeKeys& keys)
{
    Part part = keys.begin(source, Kind::Door);
    part.track.moveTo(keys.direction() * (extentAlong(part, keys.direction()) - keys.number("lip", 4)), keys.speed(40));
    part.opensOnTouch = !keys.isShootable();
    part.use = keys.isShootable() ? Part::Use::FromAfar : Part::Use::WithinReach;
    part.firesWhenOpen = true;
    part.wait = ticksIn(keys.number("wait", 1));
    part.message = keys.text("message");
    return part;
}

Part plat(const PartSource& source, const QuakeKeys& keys)
{
    // A player who stands only on the lift's rim does not activate it.
    constexpr double rim = 25;
    Part part = keys.begin(source, Kind::Door);
    const Vec3 size = part.drawn.size();
    part.track = Track(-worldUp * keys.number("height", size.y - keys.number("lip", 8)));
    part.track.moveTo(Vec3{0}, keys.speed(150));
    part.zone = part.track.rangeOf(part.drawn).grown(Vec3{-std::min(rim, size.x / 2), 1, -std::min(rim, size.z / 2)});
    part.needsRider = true;
    part.wait = ticksIn(3);
    part.blocked = crushesOr(keys, Part::Blocked::Reverse);
    part.dormant = keys.isNamed();
    part.use = part.dormant ? Part::Use::WithinReach : Part::Use::Never;
    part.useStandsIn = part.dormant;
    return part;
}

Part train(const PartSource& source, const QuakeKeys& keys)
{
    Part part = source.begin(Kind::Runner);
    // A train follows its path with the corner of its bounds that is lowest in Quake's axes.
    const Vec3 corner{part.drawn.min.x, part.drawn.min.y, part.drawn.max.z};
    const auto after = [&](const Entity& entity) { return source.names.place(QuakeKeys(entity).text("target")); };
    const Entity* stop = after(source.entity);
    if (stop != nullptr) {
        part.track = Track(stop->origin() - corner);
    }
    // The time at which the train leaves each corner. The first is left at once, whatever its wait.
    std::map<Id, double> departures;
    while (stop != nullptr && departures.emplace(stop->id, part.track.duration()).second) {
        stop = after(*stop);
        if (stop == nullptr) {
            break;
        }
        part.track.moveTo(stop->origin() - corner, keys.speed(100));
        const double wait = QuakeKeys(*stop).number("wait");
        part.track.pause(wait);
        if (wait < 0) {
            part.track.addStop();
        }
    }
    if (stop != nullptr) {
        part.track.loopFrom(departures.at(stop->id));
    }
    part.blocked = crushesOr(keys, Part::Blocked::Wait);
    part.dormant = keys.isNamed();
    part.use = part.dormant ? Part::Use::WithinReach : Part::Use::Never;
    part.useStandsIn = part.dormant;
    return part;
}

Part rotating(const PartSource& source, const QuakeKeys& keys)
{
    constexpr int startsOn = 1;
    constexpr int reversed = 2;
    constexpr int aboutX = 4;
    constexpr int aboutY = 8;
    Part part = source.begin(Kind::Runner);
    part.track.pivot = pivotOf(source, part);
    part.track.axis = quakeAxis(keys.flag(aboutX), keys.flag(aboutY));
    part.track.spin = keys.speed(100) * (keys.flag(reversed) ? -1 : 1);
    part.toggles = true;
    part.dormant = keys.isNamed() && !keys.flag(startsOn);
    part.blocked = crushesOr(keys, Part::Blocked::Wait);
    return part;
}

} // namespace

std::optional<Part> quakeMover(const PartSource& source)
{
    const QuakeKeys keys(source.entity);
    switch (source.entity.definition().behaviour) {
    case Behaviour::QuakeDoor:
        return slidingDoor(source, keys);
    case Behaviour::QuakeRotatingDoor:
        return rotatingDoor(source, keys);
    case Behaviour::QuakeSecretDoor:
        return secretDoor(source, keys);
    case Behaviour::QuakeButton:
        return button(source, keys);
    case Behaviour::QuakePlat:
        return plat(source, keys);
    case Behaviour::QuakeTrain:
        return train(source, keys);
    case Behaviour::QuakeRotating:
        return rotating(source, keys);
    case Behaviour::QuakeWall:
        return keys.isNamed() ? std::optional(source.begin(Kind::Fixture)) : std::nullopt;
    default:
        return std::nullopt;
    }
}

void joinQuakeDoors(const Map& map, std::span<Part> parts)
{
    struct Leaf {
        Part* part;
        /// Later games name a door's team.
        std::string teamName;
        bool links;
    };
    std::vector<Leaf> loose;
    for (Part& part : parts) {
        const Entity& entity = *map.entity(part.id);
        if (const Behaviour kind = entity.definition().behaviour;
            kind == Behaviour::QuakeDoor || kind == Behaviour::QuakeRotatingDoor) {
            loose.push_back({&part, QuakeKeys(entity).text("team"), !QuakeKeys(entity).flag(doorFlag::notLinked)});
        }
    }
    for (int number = 1; !loose.empty(); ++number) {
        std::vector<Leaf> team{loose.back()};
        loose.pop_back();
        for (std::size_t next = 0; next < team.size(); ++next) {
            const auto joined = std::ranges::stable_partition(loose, [held = team[next]](const Leaf& other) {
                const bool touches = held.links && other.links && held.part->drawn.meets(other.part->drawn);
                return !touches && (held.teamName.empty() || held.teamName != other.teamName);
            });
            team.insert(team.end(), joined.begin(), joined.end());
            loose.erase(joined.begin(), joined.end());
        }
        Bounds zone = Bounds::none();
        for (const Leaf& leaf : team) {
            zone.include(leaf.part->drawn.grown(doorRange));
        }
        const bool locked = std::ranges::any_of(team, [](const Leaf& leaf) { return !leaf.part->zone; });
        const auto keyed = std::ranges::find_if(team, [](const Leaf& leaf) { return !leaf.part->needs.empty(); });
        const std::vector<Condition> needs = keyed != team.end() ? keyed->part->needs : std::vector<Condition>();
        for (const Leaf& leaf : team) {
            Part& door = *leaf.part;
            door.team = number;
            door.zone = locked ? std::nullopt : std::optional(zone);
            door.useStandsIn = locked && door.use == Part::Use::WithinReach;
            if (!needs.empty()) {
                door.needs = needs;
                door.spends = true;
                door.opensOnTouch = true;
                door.use = door.useStandsIn ? Part::Use::Never : door.use;
                door.useStandsIn = false;
            }
        }
    }
}

} // namespace brushwalk
