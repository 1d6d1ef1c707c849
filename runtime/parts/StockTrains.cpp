#include "runtime/geometry/Angles.h"
#include "runtime/parts/StockSource.h"

// What follows path corners: trains, track trains and elevators.

namespace brushwalk {
namespace {

/// A mark's signal is an arrival, which a mover that turns out to be blocked takes back.
void addMark(Part& train, Connection connection, bool isDeadEnd = false)
{
    if (!connection.target.empty()) {
        connection.on = Signal::Opened;
        train.track.addMark(static_cast<int>(train.implied.size()), isDeadEnd);
        train.implied.push_back(std::move(connection));
    }
}

bool isCorner(const GameProfile& game, const Entity* entity)
{
    return entity->position && StockKeys(game, *entity).is(Stock::PathCorner);
}

/// Has the train fire what the corner names, at the present end of its track.
void passCorner(const StockSource& keys, Part& train, const StockKeys& corner, bool once = false)
{
    const std::string name = corner.has(Trait::FiresOnPass) ? corner.text("fires") : "";
    const bool usesTargets = corner.has(Trait::UsesTargets);
    if (name.empty() || (usesTargets && corner.has(Trait::Warps))) {
        return;
    }
    const double delay = usesTargets ? std::max(corner.number("delay"), 0.0) : 0;
    if (usesTargets) {
        addMark(train, {.target = corner.text("killtarget"), .action = Action::Remove, .delay = delay});
    }
    if (!std::ranges::all_of(keys.source.names.all(name), std::bind_front(isCorner, std::cref(keys.game())))) {
        addMark(train, {.target = name, .delay = delay, .once = once || corner.has(Trait::Once)});
    }
}

const Entity* cornerAfter(const StockSource& keys, const StockKeys& corner)
{
    const std::span<const Entity* const> named = keys.source.names.all(corner.text("target"));
    const auto found = std::ranges::find_if(named, std::bind_front(isCorner, std::cref(keys.game())));
    return corner.has(Trait::FiresTarget) && found != named.end() ? *found
                                                                  : keys.source.names.place(corner.text("target"));
}

void followCorners(const StockSource& keys, Part& part, const Entity* stop, const Vec3& anchor)
{
    if (const StockKeys first(keys.game(), *stop); first.has(Trait::FiresTarget)) {
        passCorner(keys, part, first, true);
    }
    // The time at which the train leaves each corner. The first is left at once, whatever its wait.
    std::map<Id, double> departures;
    while (departures.emplace(stop->id, part.track.duration()).second) {
        const StockKeys left(keys.game(), *stop);
        const Vec3 from = stop->origin();
        stop = cornerAfter(keys, left);
        if (stop == nullptr) {
            return;
        }
        const StockKeys reached(keys.game(), *stop);
        const double speed = left.has(Trait::SetsSpeed) && left.number("speed") >= 1 ? left.speed() : keys.speed();
        const double inOneTick = std::max(speed, glm::length(stop->origin() - from) * ticksPerSecond);
        part.track.moveTo(stop->origin() - anchor, reached.has(Trait::Warps) ? inOneTick : speed);
        passCorner(keys, part, reached);
        part.track.pause(reached.number("wait"));
        if (reached.number("wait") < 0 || reached.has(Trait::Halts)) {
            part.track.addStop();
        }
        const bool resumes = keys.game().resumesTrains || reached.has(Trait::Halts) ||
                             (reached.has(Trait::UsesTargets) && keys.has(Trait::Toggles));
        if (reached.number("wait") < 0 && !resumes && cornerAfter(keys, reached) != nullptr) {
            // Here another firing would start it again, and in its game none does.
            part.exactFirings = part.dormant ? 1 : 0;
        }
        part.isApproximate = part.isApproximate || reached.has(Trait::Approximate) ||
                             std::ranges::any_of(keys.game().unsimulatedValues, [&](const auto& value) {
                                 return reached.number(value.first) == value.second;
                             });
    }
    part.track.loopFrom(departures.at(stop->id));
}

/// The corners that something calls the train to through an elevator.
std::vector<const Entity*> floorsOf(const StockSource& keys)
{
    std::vector<const Entity*> floors;
    if (keys.game().classFor(Stock::Elevator) == nullptr || keys.name().empty()) {
        return floors;
    }
    const Names& names = keys.source.names;
    const auto isItsElevator = [&](const Entity* entity) {
        const StockKeys elevator(keys.game(), *entity);
        return elevator.is(Stock::Elevator) &&
               std::ranges::count(names.all(elevator.text("target")), &keys.source.entity) > 0;
    };
    for (const auto& [id, caller] : keys.source.map.entities()) {
        const Entity* const corner = names.place(caller->properties.text("pathtarget").value_or(""));
        if (corner != nullptr && std::ranges::count(floors, corner) == 0 &&
            std::ranges::any_of(names.all(caller->properties.text("target").value_or("")), isItsElevator)) {
            floors.push_back(corner);
        }
    }
    return floors;
}

/// The legs between the rides only join them up, and are never run.
void addRides(const StockSource& keys, Part& part, std::span<const Entity* const> floors, const Vec3& anchor)
{
    for (const Entity* from : floors) {
        for (const Entity* to : floors) {
            part.track.moveTo(from->origin() - anchor, keys.speed());
            part.rides.push_back({part.track.duration(), to->id});
            part.track.moveTo(to->origin() - anchor, keys.speed());
            // A call to the floor that it is at must take time too, or it would miss its stop.
            part.track.pause(2 * secondsPerTick);
            passCorner(keys, part, StockKeys(keys.game(), *to));
            part.track.addStop();
        }
    }
}

Part train(const StockSource& keys)
{
    constexpr std::size_t mostFloors = 16;
    Part part = keys.silent(Part::Kind::Runner);
    keys.setBlocking(part, Part::Blocked::Wait);
    part.dormant = keys.waitsToBeFired() && !keys.has(Trait::StartsOn);
    if (const Entity* const first = keys.source.names.place(keys.text("target"))) {
        const Vec3 anchor = keys.game().anchorOf(part.drawn, keys.origin().value_or(Vec3{0}));
        part.track = Track(first->origin() - anchor);
        std::vector<const Entity*> floors = floorsOf(keys);
        // After a call, a train whose first corner has a target goes on along that path.
        if (!floors.empty() && floors.size() <= mostFloors && part.dormant &&
            cornerAfter(keys, StockKeys(keys.game(), *first)) == nullptr) {
            std::erase(floors, first);
            floors.insert(floors.begin(), first);
            addRides(keys, part, floors, anchor);
            return part;
        }
        part.isApproximate = !floors.empty();
        followCorners(keys, part, first, anchor);
    }
    part.toggles = keys.has(Trait::Toggles) && !keys.name().empty();
    if (part.dormant) {
        StockSource::awaitFiring(part);
    }
    return part;
}

/// The corners of a track train. It halts before one that is disabled, but still faces that way.
struct Rail {
    std::vector<const Entity*> corners;
    /// The one that follows the last.
    std::optional<std::size_t> loopsTo;

    explicit Rail(const StockSource& keys)
    {
        for (const Entity* corner = keys.source.names.place(keys.text("target")); corner != nullptr;) {
            if (const auto met = std::ranges::find(corners, corner); met != corners.end()) {
                loopsTo = met - corners.begin();
                return;
            }
            const StockKeys given(keys.game(), *corner);
            if (!given.is(Stock::PathCorner)) {
                return;
            }
            corners.push_back(corner);
            corner = keys.source.names.place(given.text("target"));
        }
    }

    std::optional<std::size_t> after(std::size_t index) const
    {
        return index + 1 < corners.size() ? index + 1 : loopsTo;
    }

    /// The way from a point after the corner to one so much further along. Past the end, the last leg goes on.
    Vec3 wayAhead(std::size_t index, const Vec3& from, double distance) const
    {
        Vec3 point = from;
        Vec3 heading{0};
        for (std::size_t step = 0; step < corners.size() && after(index); ++step) {
            const Vec3 leg = corners[*after(index)]->origin() - corners[index]->origin();
            index = *after(index);
            heading = glm::length(leg) > 0 ? glm::normalize(leg) : heading;
            const double left = glm::length(corners[index]->origin() - point);
            if (left >= distance) {
                break;
            }
            distance -= left;
            point = corners[index]->origin();
        }
        return point + heading * distance - from;
    }

    /// Whether anything but the path and its trains names a corner, and so may switch it or turn it off.
    bool isSwitched(const StockSource& keys) const
    {
        std::set<std::string> names;
        for (const Entity* corner : corners) {
            const StockKeys given(keys.game(), *corner);
            names.insert(given.name());
        }
        names.erase("");
        return std::ranges::any_of(keys.source.map.entities(), [&](const auto& entry) {
            const StockKeys other(keys.game(), *entry.second);
            const bool isOnRail = other.is(Stock::PathCorner) || other.is(Stock::TrackTrain);
            return std::ranges::any_of(entry.second->properties.entries(), [&](const KeyValues::Entry& each) {
                const bool links = each.key == "targetname" || (isOnRail && each.key == "target");
                return (!links && names.contains(other.text(each.key))) ||
                       (other.is(Stock::Sequence) && names.contains(each.key.substr(0, each.key.find('#'))));
            });
        });
    }
};

/// It is drawn facing the game's -X, and looks at the point of its path that is `wheels` ahead.
void followRail(const StockSource& keys, Part& part, const Rail& rail)
{
    constexpr int bendLegs = 4;
    const double wheels = keys.number("wheels") > 0 ? keys.number("wheels") : 100;
    const Vec3 pivot = keys.origin().value_or(Vec3{0});
    const Vec3 shift = worldUp * keys.number("height") - pivot;
    // On a path that goes straight up, it faces +X.
    double angle = 180;
    const auto angleAt = [&](std::size_t index, const Vec3& point) {
        const Vec3 ahead = rail.wayAhead(index, point, wheels);
        part.isApproximate = part.isApproximate || (std::abs(ahead.y) > tolerance::skin && !keys.has(Trait::NoPitch));
        const bool turns = glm::length(horizontal(ahead)) > tolerance::skin;
        return angle += turns ? wrapDegrees(yawOf(ahead) - yawOf({-1, 0, 0}) - angle) : 0;
    };
    part.track = Track(rail.corners.front()->origin() + shift, angleAt(0, rail.corners.front()->origin()));
    part.track.pivot = pivot;
    double speed = part.dormant ? keys.speed() : std::max(keys.number("startspeed"), 1.0);
    bool isDriven = !keys.has(Trait::NoControl);
    std::vector<double> departures;
    const auto goesOn = [&](std::size_t from) {
        return rail.after(from) && !StockKeys(keys.game(), *rail.corners[*rail.after(from)]).startsOff();
    };
    std::size_t index = 0;
    for (; index < rail.corners.size() && goesOn(index); ++index) {
        departures.push_back(part.track.duration());
        const Vec3 from = rail.corners[index]->origin();
        const Entity& next = *rail.corners[*rail.after(index)];
        const double length = glm::length(next.origin() - from);
        double done = 0;
        for (int leg = 0; leg <= bendLegs && length > 0; ++leg) {
            const double way = std::lerp(std::max(length - wheels, 0.0), length, static_cast<double>(leg) / bendLegs);
            const Vec3 point = glm::mix(from, next.origin(), way / length);
            part.track.glideTo(point + shift, angleAt(index, point), (way - done) / speed);
            done = way;
        }
        const StockKeys reached(keys.game(), next);
        passCorner(keys, part, reached);
        isDriven = isDriven && !reached.has(Trait::NoControl);
        if (speed != keys.speed()) {
            // A firing that starts it again also gives it its own speed.
            part.exactFirings = 1;
        }
        speed = !isDriven && reached.number("speed") >= 1 ? reached.speed() : speed;
        part.isApproximate = part.isApproximate || reached.number("speed") < 0;
    }
    if (index == rail.corners.size()) {
        part.track.loopFrom(departures.at(*rail.loopsTo));
    } else {
        addMark(part, {.target = StockKeys(keys.game(), *rail.corners[index]).text("netname")}, true);
        part.track.haltAtEnd();
    }
}

Part trackTrain(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    keys.setBlocking(part, Part::Blocked::Wait);
    part.dormant = keys.number("startspeed") == 0;
    const bool isDriven = !keys.has(Trait::NoControl);
    part.toggles = isDriven || !keys.name().empty();
    part.byState = {Action::Open, Action::Close};
    if (const Rail rail(keys); !rail.corners.empty()) {
        // A driver can also change its speed and back it up. Without wheels, its game starts it on its nose.
        part.isApproximate =
            isDriven || keys.number("wheels") <= 0 || keys.number("startspeed") < 0 || rail.isSwitched(keys);
        followRail(keys, part, rail);
    }
    if (isDriven) {
        part.use = Part::Use::WithinReach;
    } else if (part.dormant) {
        StockSource::awaitFiring(part);
    }
    return part;
}

} // namespace

std::optional<Part> stockTrain(const StockSource& keys)
{
    if (keys.is(Stock::TrackTrain)) {
        return trackTrain(keys);
    }
    return keys.is(Stock::Train) ? std::optional(train(keys)) : std::nullopt;
}

void dropIdleMarks(std::span<Part> parts)
{
    const auto leadsAnywhere = [&](const Output& first) {
        std::set<int> met;
        for (std::vector open{&first}; !open.empty();) {
            const Output& output = *open.back();
            open.pop_back();
            for (const auto& [action, index] : output.effects) {
                const Part& target = parts[index];
                if (target.kind != Part::Kind::Trigger || !target.volume.empty() || !target.message.empty() ||
                    target.whenFired != Part::WhenFired::Acts || action != Action::Fire || target.spends) {
                    return true;
                }
                if (met.insert(index).second) {
                    std::ranges::transform(target.outputs, std::back_inserter(open),
                                           [](const Output& next) { return &next; });
                }
            }
        }
        return false;
    };
    for (Part& part : parts) {
        part.track.keepMarks([&](const Track::Mark& mark) { return leadsAnywhere(part.outputs[part.outputOf(mark)]); });
    }
}

} // namespace brushwalk
