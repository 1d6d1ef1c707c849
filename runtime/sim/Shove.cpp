#include "runtime/sim/Shove.h"

#include "runtime/sim/Contacts.h"

namespace brushwalk {
namespace {

/// Gains the distance along the normal, or as much of it as the walls allow.
Vec3 pushed(const Body& body, Vec3 position, const Vec3& normal, double distance)
{
    Contacts walls;
    for (int sweeps = 0; sweeps < Contacts::most && distance > 0; ++sweeps) {
        const Vec3 way = walls.allowed(normal);
        if (glm::length(way) * mostDetour < 1) {
            break;
        }
        const Trace trace = body.sweep(position, way * (distance / glm::dot(way, normal)));
        position = trace.impact;
        if (!trace.hit || trace.startSolid) {
            break;
        }
        walls.add(trace.plane.normal);
        distance *= 1 - trace.ratio;
    }
    return position;
}

} // namespace

Vec3 carried(const Body& body, Vec3 position, Vec3 wanted)
{
    Contacts walls;
    for (int sweeps = 0; sweeps < Contacts::most; ++sweeps) {
        const Trace trace = body.sweep(position, walls.allowed(wanted));
        position = trace.impact;
        if (!trace.hit || trace.startSolid) {
            break;
        }
        walls.add(trace.plane.normal);
        wanted *= 1 - trace.ratio;
    }
    return position;
}

Shove shove(const Body& body, const Vec3& position, Id mover, const Pose& before, const Pose& after, bool rides)
{
    const FilterCallback isMover = [mover](const Candidate& candidate) { return candidate.entity == mover; };
    const FilterCallback isOther = [mover](const Candidate& candidate) { return candidate.entity != mover; };
    const Body againstMover = body.meetingOnly(isMover);
    const Body againstOthers = body.meetingOnly(isOther);

    const Vec3 travel = after.apply(before.undo(position)) - position;
    Shove result{rides ? carried(againstOthers, position, travel) : position};

    // As the mover sees it, the player moves the other way. That sweep catches even a mover that would pass right
    // through in one tick. A turn leaves the upright box at another angle to the mover, and may start it inside.
    Trace contact = againstMover.sweep(position + travel, result.position - position - travel);
    if (contact.startSolid) {
        contact = againstMover.sweep(result.position, Vec3{0});
    }
    for (int round = 0; contact.hit; ++round) {
        const Vec3& normal = contact.plane.normal;
        const auto heightAt = [&](const Vec3& place) { return contact.gap + glm::dot(place - contact.impact, normal); };
        result.contact = result.contact.value_or(contact);
        result.position = pushed(againstOthers, result.position, normal, tolerance::skin - heightAt(result.position));
        if (round == Contacts::most || heightAt(result.position) < -tolerance::touching) {
            return {position, result.contact, true};
        }
        contact = againstMover.sweep(result.position, Vec3{0});
    }
    return result;
}

} // namespace brushwalk
