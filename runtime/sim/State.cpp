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
    if (squeezed != 0 || harm != 0 || current != Vec3{0}) {
        hasher.addAll('q', squeezed, harm, current);
    }
    if (activity.tick != 0) {
        hasher.addAll('t', activity.tick);
    }
    for (const PartState& part : activity.parts) {
        hasher.addAll('p', part.id, part.phase, part.mirrored, part.timer, part.count, part.clock);
    }
    for (const Activity::Firing& firing : activity.firings) {
        hasher.addAll('f', firing.tick, firing.source);
        if (firing.output != 0 || firing.repeats != 0) {
            hasher.addAll('o', firing.output, firing.repeats);
        }
    }
    for (const Inventory::Stack& stack : activity.inventory.stacks()) {
        hasher.addAll('i', std::string(stack.name.text()), stack.count);
    }
    for (const Id part : activity.switched) {
        hasher.addAll('s', part);
    }
    for (const auto& [part, output] : activity.spent) {
        hasher.addAll('x', part, output);
    }
    for (const Activity::Contact& contact : activity.contacts) {
        if (contact.awaitsLeave) {
            hasher.addAll('l', contact.part);
        }
    }
    if (activity.checkpoint != noId) {
        hasher.addAll('c', activity.checkpoint);
    }
    if (activity.gravityScale != 1) {
        hasher.addAll('g', activity.gravityScale);
    }
    return hasher.value();
}

std::string tickJson(const State& state, std::span<const Impact> impacts, std::span<const Event> events,
                     std::span<const Event> cues)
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
    const auto eventJson = [](const Event& event) {
        return JsonObject()
            .add("kind", nameOf(event.kind))
            .add("entity", event.entity == noId ? std::nullopt : std::optional(event.entity))
            .text();
    };
    line.addRaw("events", jsonArray(events, eventJson)).addRaw("cues", jsonArray(cues, eventJson));
    std::vector<std::string_view> items;
    for (const Inventory::Stack& stack : state.activity.inventory.stacks()) {
        items.insert(items.end(), stack.count, stack.name.text());
    }
    line.addRaw("items", jsonArray(items));
    return line.add("hash", state.hash()).text();
}

} // namespace brushwalk
