#include "editor/tools/PartMarks.h"

#include <cmath>

namespace brushwalk {
namespace {

constexpr Color motionColor{110, 225, 255};
constexpr Color needColor{250, 200, 60};
constexpr Color linkColor{255, 110, 200};
/// A long path would otherwise bury the level under copies of its mover.
constexpr std::size_t mostGhosts = 12;

Overlay::Stroke strokeOf(Color color, bool selected)
{
    return selected ? Overlay::Stroke{color, 2, true} : Overlay::Stroke{color.withAlpha(190), 1.5F};
}

/// An arrow whose head does not grow with its length.
void addPointer(Overlay& overlay, const Vec3& from, const Vec3& to, const Overlay::Stroke& stroke)
{
    constexpr double longestHead = 96;
    const double length = glm::length(to - from);
    const Vec3 neck = length > longestHead ? to + (from - to) * (longestHead / length) : from;
    overlay.lines.push_back({from, neck, stroke});
    overlay.addArrow(neck, to, stroke);
}

/// The way that the point of the mover furthest from its axis goes.
void addTurn(Overlay& overlay, const Part& part, double degrees, const Overlay::Stroke& stroke)
{
    const Track& track = part.track;
    const int axis = dominantAxis(track.axis);
    Vec3 foot = track.pivot;
    Vec3 head = track.pivot;
    foot[axis] = part.drawn.min[axis] - 16;
    head[axis] = part.drawn.max[axis] + 16;
    overlay.lines.push_back({foot, head, stroke});

    const Vec3 low = part.drawn.min - track.pivot;
    const Vec3 high = part.drawn.max - track.pivot;
    const Vec3 reach = glm::mix(high, low, glm::greaterThan(-low, high)) * (1.0 - axisVector(axis));
    const Vec3 arm = reach * axisVector(dominantAxis(reach));
    constexpr int steps = 24;
    const auto at = [&](int step) { return track.pivot + turnAbout(track.axis, degrees * step / steps) * arm; };
    for (int step = 1; step < steps - 2; ++step) {
        overlay.lines.push_back({at(step - 1), at(step), stroke});
    }
    overlay.addArrow(at(steps - 3), at(steps), stroke);
}

void addMotion(Overlay& overlay, const Map& map, const Part& part, bool selected)
{
    const Overlay::Stroke stroke = strokeOf(motionColor, selected);
    const std::vector<Track::Key>& keys = part.track.keys();
    std::vector<std::pair<Vec3, Vec3>> legs;
    std::vector<Vec3> visited{Vec3{0}};
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Vec3& offset = keys[index].offset;
        const Vec3& previous = keys[index > 0 ? index - 1 : 0].offset;
        if (offset != previous && std::ranges::count(legs, std::pair(previous, offset)) == 0) {
            legs.emplace_back(previous, offset);
            addPointer(overlay, part.drawn.center() + previous, part.drawn.center() + offset, stroke);
        }
        if (std::ranges::count(visited, offset) == 0 && visited.size() <= (selected ? mostGhosts : 1)) {
            visited.push_back(offset);
            addGhost(overlay, map, {part.id, {.offset = offset}}, stroke);
        }
    }
    const double swing = keys.back().angle - keys.front().angle;
    if (part.kind == Part::Kind::Door && swing != 0) {
        addGhost(overlay, map, {part.id, part.track.poseAt(keys.front().angle != 0 ? 0 : part.track.duration())},
                 stroke);
        addTurn(overlay, part, keys.front().angle + keys.back().angle, stroke);
    } else if (part.track.spin != 0) {
        addTurn(overlay, part, std::copysign(300.0, part.track.spin), stroke);
    }
    if (selected && part.zone && !part.needsRider) {
        overlay.addEdges(*part.zone, {motionColor.withAlpha(70)});
    }
}

/// The flight of a player who does not steer, until it is back at the height that it left.
void addThrow(Overlay& overlay, const Part& push, const Player& player, const Overlay::Stroke& stroke)
{
    const double gravity = player.flies() ? 0 : player.gravity;
    const double seconds = gravity > 0 ? std::clamp(2 * push.velocity.y / gravity, 0.25, 4.0) : 0.5;
    constexpr int steps = 24;
    const auto at = [&](int step) {
        const double time = seconds * step / steps;
        return push.drawn.center() + push.velocity * time - worldUp * (gravity * time * time / 2);
    };
    for (int step = 1; step < steps; ++step) {
        overlay.lines.push_back({at(step - 1), at(step), stroke});
    }
    addPointer(overlay, at(steps - 1), at(steps), stroke);
}

Vec3 middleOf(const Map& map, const Entity& entity)
{
    const Bounds bounds = map.boundsOfMembers(entity.id);
    return bounds.isNone() ? entity.origin() : bounds.center();
}

void addLink(Overlay& overlay, const Map& map, const EntityGraph::Link& link, bool selected)
{
    const Vec3 from = middleOf(map, *map.entity(link.from));
    const Vec3 to = middleOf(map, *map.entity(link.to));
    const Color color = link.connection ? linkColor : needColor;
    addPointer(overlay, from, to, strokeOf(color, selected));
    std::string label = link.connection ? std::string(nameOf(link.connection->action)) : "unlocks";
    if (link.connection && link.connection->on != Signal::Activate) {
        label = "on " + std::string(nameOf(link.connection->on)) + ": " + label;
    }
    // A plain arrow fires. Links between the same two entities share a label.
    const Vec3 middle = (from + to) / 2.0;
    const auto twin = std::ranges::find(overlay.tags, middle, &Overlay::Tag::position);
    if (selected && label != "fire" && twin != overlay.tags.end()) {
        twin->text += twin->text.contains(label) ? "" : ", " + label;
    } else if (selected && label != "fire") {
        overlay.tags.push_back({middle, color, label});
    }
}

std::set<Id> entitiesOf(const Map& map, const Selection& selection)
{
    std::set<Id> entities;
    for (const Id id : withContents(map, selection)) {
        entities.insert(map.brush(id) != nullptr ? map.brush(id)->owner : id);
    }
    return entities;
}

} // namespace

std::vector<const Part*> selectedParts(const Map& map, const EntityGraph& entityGraph, const Selection& selection)
{
    std::vector<const Part*> parts;
    for (const Id id : entitiesOf(map, selection)) {
        if (const Part* part = entityGraph.partOf(id)) {
            parts.push_back(part);
        }
    }
    return parts;
}

void addGhost(Overlay& overlay, const Map& map, const PosedEntity& posed, const Overlay::Stroke& stroke)
{
    const std::size_t first = overlay.lines.size();
    for (const Id member : map.membersOf(posed.entity)) {
        if (const Brush* brush = map.brush(member); brush != nullptr && brush->shape.solid() != nullptr) {
            overlay.addEdges(*brush->shape.solid(), stroke);
        }
    }
    if (const Entity& entity = *map.entity(posed.entity); entity.role() == Role::Actor) {
        const ActorShape actor(entity);
        for (const Sphere& sphere : actor.spheres) {
            overlay.addRings(actor.stance.apply(sphere.center), sphere.radius, stroke);
        }
        if (actor.spheres.empty()) {
            overlay.addEdges(actor.boundsAfter(), stroke);
        }
    }
    for (Overlay::Line& line : std::span(overlay.lines).subspan(first)) {
        line.from = posed.pose.apply(line.from);
        line.to = posed.pose.apply(line.to);
    }
}

Overlay partMarks(const Map& map, const EntityGraph& entityGraph, const Selection& selection, bool markAll,
                  const PresenceOf& presence)
{
    const std::set<Id> selected = entitiesOf(map, selection);
    Overlay overlay;
    for (const Part& part : entityGraph.parts()) {
        if (map.entity(part.id) == nullptr) {
            continue;
        }
        const bool all = markAll && presence(part.id) != Presence::Hidden;
        const bool isSelected = selected.contains(part.id);
        if (part.isMover() && (all || isSelected)) {
            addMotion(overlay, map, part, isSelected);
        } else if (part.kind == Part::Kind::Push && (all || isSelected)) {
            addThrow(overlay, part, map.player(), strokeOf(motionColor, isSelected));
        }
        if (part.exit && part.kind == Part::Kind::Teleporter && (all || isSelected)) {
            overlay.addEdges(map.player().box().moved(part.exit->position), strokeOf(linkColor, isSelected));
            addPointer(overlay, part.exit->position,
                       part.exit->position + Orientation::fromAngles(part.exit->yaw).forward * 80.0,
                       strokeOf(linkColor, isSelected));
        }
    }
    for (const EntityGraph::Link& link : entityGraph.links()) {
        const bool isSelected = selected.contains(link.from) || selected.contains(link.to);
        if (map.entity(link.from) != nullptr && map.entity(link.to) != nullptr &&
            (isSelected || (markAll && std::max(presence(link.from), presence(link.to)) != Presence::Hidden))) {
            addLink(overlay, map, link, isSelected);
        }
    }
    return overlay;
}

std::vector<PosedEntity> previewPoses(std::span<const Part* const> parts, double ticks)
{
    constexpr double rest = 0.75 * ticksPerSecond;
    std::vector<PosedEntity> poses;
    for (const Part* part : parts) {
        double time = ticks;
        if (part->kind == Part::Kind::Door) {
            const double half = part->track.duration() + rest;
            time = half - std::abs(std::fmod(ticks, 2 * half) - half) - rest / 2;
        }
        if (part->isMover()) {
            poses.push_back({part->id, part->track.poseAt(time)});
        }
    }
    return poses;
}

} // namespace brushwalk
