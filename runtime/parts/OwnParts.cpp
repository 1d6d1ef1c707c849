#include "runtime/parts/AnimatedTrack.h"
#include "runtime/parts/LogicParts.h"
#include "runtime/parts/PartSource.h"

namespace brushwalk {
namespace {

using Kind = Part::Kind;

/// How far above and below an upright door the player opens it: not from another storey.
constexpr double doorHeadroom = 8;

Vec3 axisNamed(const std::string& name)
{
    return axisVector(name.front() - 'x');
}

Part::Blocked blockedNamed(const std::string& name)
{
    return name == "wait" ? Part::Blocked::Wait : (name == "crush" ? Part::Blocked::Crush : Part::Blocked::Reverse);
}

/// The offsets that one round of a path visits, ending at its start.
std::vector<Vec3> roundOf(std::vector<Vec3> path, bool loops)
{
    for (auto index = std::ssize(path) - 2; !loops && index >= 0; --index) {
        path.push_back(Vec3(path[index]));
    }
    path.emplace_back(0);
    return path;
}

Bounds zoneAround(const Bounds& door, double range)
{
    const Vec3 size = door.size();
    const bool isHatch = size.y < std::min(size.x, size.z);
    return door.grown(Vec3{range, isHatch ? range : std::min(range, doorHeadroom), range});
}

Part door(const PartSource& source)
{
    Part part = source.begin(Kind::Door);
    const Properties given(source.entity, part.drawn.size());
    if (given.text("motion") == "swing") {
        part.track.pivot += given.vector("hinge");
        part.track.axis = axisNamed(given.text("axis"));
        part.track.turnTo(given.number("angle"), given.number("turnSpeed"));
        part.swingsAway = given.isOn("bothWays");
    } else {
        part.track.moveTo(given.vector("move"), given.number("speed"));
    }
    const std::string opens = given.text("opens");
    if (opens == "near" ||
        (opens == "auto" && (!source.names.isTargeted(source.entity.name) || !given.needs().empty()))) {
        part.zone = zoneAround(part.drawn, given.number("range"));
    }
    part.use = part.zone || opens == "use" ? Part::Use::WithinReach : Part::Use::Never;
    part.toggles = given.isOn("toggle");
    part.wait = part.toggles ? endless : ticksIn(given.number("wait"));
    part.blocked = blockedNamed(given.text("blocked"));
    part.target = given.text("target");
    part.delay = ticksIn(given.number("delay"));
    return part;
}

Part button(const PartSource& source)
{
    Part part = source.begin(Kind::Door);
    const Properties given(source.entity, part.drawn.size());
    part.track.moveTo(given.vector("move"), given.number("speed"));
    part.opensOnTouch = given.text("pressedBy") == "touch";
    part.firesWhenOpen = true;
    part.use = Part::Use::WithinReach;
    part.wait = ticksIn(given.number("wait"));
    part.target = given.text("target");
    part.delay = ticksIn(given.number("delay"));
    part.message = given.text("message");
    return part;
}

std::optional<Part> platform(const PartSource& source)
{
    const Properties given(source.entity);
    const std::string runs = given.text("runs");
    const bool ridden = runs == "ridden";
    Part part = source.begin(ridden ? Kind::Door : Kind::Runner);
    std::vector<Vec3> path = given.path("path");
    if (const Vec3 move = given.vector("move"); path.empty() && move != Vec3{0}) {
        path.push_back(move);
    }
    const double wait = given.number("wait");
    for (const Vec3& offset : ridden || path.empty() ? path : roundOf(path, given.isOn("loop"))) {
        part.track.pause(ridden ? 0 : wait);
        part.track.moveTo(offset, given.number("speed"));
    }
    part.track.axis = axisNamed(given.text("axis"));
    part.track.spin = given.number("spin");
    part.blocked = blockedNamed(given.text("blocked"));
    if (ridden) {
        part.zone = part.track.rangeOf(part.drawn).grown(1);
        part.needsRider = true;
        part.wait = ticksIn(wait);
    } else {
        part.track.loopFrom(0);
        part.dormant = runs == "fired";
        part.toggles = part.dormant;
    }
    return part.track.moves() ? std::optional(part) : std::nullopt;
}

std::optional<Part> animated(const PartSource& source)
{
    constexpr double nearRange = 128;
    const Properties given(source.entity);
    const std::string runs = given.text("runs");
    const bool loops = runs == "always" || runs == "fired";
    Part part = source.begin(loops ? Kind::Runner : Kind::Door);
    part.track = animatedTrack(given, part.drawn.center(), loops);
    part.blocked = blockedNamed(given.text("blocked"));
    part.dormant = runs == "fired";
    part.toggles = part.dormant;
    part.needsRider = runs == "ridden";
    if (!loops) {
        part.zone = part.needsRider ? part.track.rangeOf(part.drawn).grown(1) : zoneAround(part.drawn, nearRange);
        part.use = part.needsRider ? Part::Use::Never : Part::Use::WithinReach;
        part.wait = ticksIn(given.number("wait"));
    }
    return part.track.moves() ? std::optional(part) : std::nullopt;
}

std::optional<Part> patrol(const PartSource& source)
{
    const Properties given(source.entity);
    const std::vector<Vec3> path = given.path("path");
    if (path.empty()) {
        return std::nullopt;
    }
    Part part = source.begin(Kind::Runner);
    Track& track = part.track;
    track.pivot = source.entity.origin();
    const double turnSpeed = given.number("turnSpeed");
    const auto face = [&](const Vec3& offset) {
        const Track::Key last = track.keys().back();
        if (const Vec3 way = horizontal(offset - last.offset); turnSpeed > 0 && way != Vec3{0}) {
            track.turnTo(last.angle + wrapDegrees(yawOf(way) - source.entity.yaw - last.angle), turnSpeed);
        }
    };
    // The first round starts from the actor's own yaw, so it is the second that repeats.
    for (int round = 0; round < 2; ++round) {
        track.loopFrom(track.duration());
        for (const Vec3& offset : roundOf(path, given.isOn("loop"))) {
            face(offset);
            track.moveTo(offset, given.number("speed"));
            track.pause(given.number("wait"));
        }
    }
    return part;
}

Part trigger(const PartSource& source)
{
    Part part = source.begin(Kind::Trigger);
    const Properties given(source.entity);
    part.wait = given.isOn("once") ? endless : ticksIn(given.number("wait"));
    part.restsWhileInside = part.wait == 0;
    part.target = given.text("target");
    part.delay = ticksIn(given.number("delay"));
    part.message = given.text("message");
    return part;
}

Part teleporter(const PartSource& source)
{
    Part part = source.begin(Kind::Teleporter);
    part.restsWhileInside = true;
    const Properties given(source.entity);
    if (const Entity* destination = source.names.place(given.text("target"))) {
        part.exit = Placement{destination->origin(), destination->yaw};
        part.velocity = Orientation::fromAngles(destination->yaw).forward * given.number("exitSpeed");
    }
    return part;
}

Part push(const PartSource& source)
{
    Part part = source.begin(Kind::Push);
    const Properties given(source.entity);
    part.velocity = given.vector("velocity");
    if (const Entity* peak = source.names.place(given.text("target"))) {
        part.peak = peak->origin();
        part.velocity = throwTo(part.drawn.center(), *part.peak, source.map.player().gravity).value_or(part.velocity);
    }
    return part;
}

Part goal(const PartSource& source)
{
    Part part = source.begin(Kind::Goal);
    const Properties given(source.entity);
    if (part.volume.empty()) {
        part.volume.emplace_back(part.drawn);
        part.isShown = true;
    }
    part.isExit = given.isOn("exit") || !given.text("next").empty();
    part.wait = endless;
    part.target = given.text("target");
    part.message = given.text("message");
    return part;
}

} // namespace

std::optional<Part> ownPart(const PartSource& source)
{
    switch (source.entity.definition().behaviour) {
    case Behaviour::Door:
        return door(source);
    case Behaviour::Button:
        return button(source);
    case Behaviour::Platform:
        return source.entity.definition().key("times") != nullptr ? animated(source) : platform(source);
    case Behaviour::Patrol:
        return patrol(source);
    case Behaviour::Trigger:
        return trigger(source);
    case Behaviour::Teleporter:
        return teleporter(source);
    case Behaviour::Push:
        return push(source);
    case Behaviour::Kill:
        return source.begin(Kind::Kill);
    case Behaviour::Goal:
        return goal(source);
    case Behaviour::Item:
        return itemPart(source);
    case Behaviour::Checkpoint:
        return checkpointPart(source);
    case Behaviour::Counter:
        return counterPart(source);
    case Behaviour::Relay:
        return relayPart(source);
    case Behaviour::Flag:
        return flagPart(source);
    default:
        return std::nullopt;
    }
}

} // namespace brushwalk
