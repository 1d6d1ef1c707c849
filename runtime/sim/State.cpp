#include "runtime/sim/State.h"

#include "runtime/base/Hasher.h"
#include "runtime/collision/TraceText.h"

namespace brushwalk {

std::string_view nameOf(Motion motion)
{
    constexpr std::array<std::string_view, 6> names{"standing", "jumping", "falling", "swimming", "climbing", "flying"};
    return names.at(static_cast<std::size_t>(motion));
}

std::string_view nameOf(Response response)
{
    constexpr std::array<std::string_view, 7> names{"slide", "stop", "step", "ramp", "land", "pushed", "blocked"};
    return names.at(static_cast<std::size_t>(response));
}

std::string_view nameOf(Event::Kind kind)
{
    constexpr std::array<std::string_view, 8> names{"goal",    "message", "teleport", "reset",
                                                    "fellOut", "deadly",  "killed",   "crushed"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describe(const Event& event, const EntityGraph& entityGraph)
{
    const Part* const part = entityGraph.partOf(event.entity);
    std::string message = part != nullptr ? part->message : "";
    const std::string id = std::to_string(event.entity);
    switch (event.kind) {
    case Event::Kind::Goal:
        return "Goal reached" + (message.empty() ? "" : ": " + message);
    case Event::Kind::Message:
        return message;
    case Event::Kind::Teleport:
        return "Teleported by entity " + id;
    case Event::Kind::Reset:
        return "Restarted";
    case Event::Kind::FellOut:
        return "Left the world; back at the start";
    case Event::Kind::Deadly:
        return "Killed by deadly contents, such as lava; back at the start";
    case Event::Kind::Killed:
        return "Killed by entity " + id + "; back at the start";
    case Event::Kind::Crushed:
        return "Crushed by entity " + id + "; back at the start";
    }
    return {};
}

double State::roll() const
{
    const Orientation axes = look();
    return attitude ? atan2Degrees(-axes.right.y, axes.up.y) : 0;
}

std::string State::hash() const
{
    return hexDigits(digest());
}

std::uint64_t State::digest() const
{
    Hasher hasher;
    hasher.addAll(tick, start.position, start.yaw, start.pitch, position, velocity, yaw, pitch, motion, trapped,
                  jumpSpent, resetSpent, swapSpent, cameraMode, camera, stepLag);
    // The rest counts only when it is in use, so that a walk that does without it keeps its hash from release to
    // release.
    if (attitude) {
        hasher.addAll('a', attitude->w, attitude->x, attitude->y, attitude->z);
    }
    if (crouched || crouchLag != 0 || noClip || useSpent || topSpent || noClipSpent) {
        hasher.addAll('b', crouched, crouchLag, noClip, useSpent, topSpent, noClipSpent);
    }
    if (drift != Vec3{0} || thrown) {
        hasher.addAll('d', drift, thrown);
    }
    if (activity.tick != 0) {
        hasher.addAll('t', activity.tick);
    }
    for (const PartState& part : activity.parts) {
        hasher.addAll('p', part.id, part.phase, part.mirrored, part.timer, part.count, part.clock);
    }
    for (const Activity::Firing& firing : activity.firings) {
        hasher.addAll('f', firing.tick, firing.source);
    }
    return hasher.value();
}

std::string tickJson(const State& state, std::span<const Impact> impacts, std::span<const Event> events)
{
    const Orientation look = state.look();
    JsonObject line;
    line.add("tick", state.tick).add("position", state.position).add("velocity", state.velocity);
    line.add("yaw", state.yaw).add("pitch", state.pitch).add("roll", state.roll());
    line.add("forward", look.forward).add("up", look.up);
    line.add("state", nameOf(state.motion)).add("crouched", state.crouched).add("camera", state.camera);
    line.addRaw("impacts", jsonArray(impacts, [](const Impact& impact) {
                    return traceJson(impact.trace).add("response", nameOf(impact.response)).text();
                }));
    line.addRaw("events", jsonArray(events, [](const Event& event) {
                    return JsonObject()
                        .add("kind", nameOf(event.kind))
                        .add("entity", event.entity == noId ? std::nullopt : std::optional(event.entity))
                        .text();
                }));
    return line.add("hash", state.hash()).text();
}

} // namespace brushwalk
