#include "editor/survey/Scout.h"

// How the Scout gets round, over and under what acts on a touch.
namespace brushwalk::surveying {

namespace {

/// Whether there is a lane beside the volume that is wide enough for steps to find, and free of any other.
bool hasWayRound(const SurveyWorld& level, const Vec3& position, const Bounds& volume, const Vec3& way)
{
    const Body body = level.fixedBody();
    const int aside = 2 - dominantAxis(way);
    std::vector<const Part*> near;
    const auto isFree = [&](double line) {
        Vec3 start = position + worldUp;
        start[aside] = line;
        const Sweep along = body.query(start, way);
        level.entityGraph().findNear(along.region(), near);
        const auto acts = [&](const Part* part) { return part->drawn.meets(along.region()); };
        return !body.sweep(position + worldUp, start - position - worldUp).hit && !body.sweep(start, way).hit &&
               body.groundBelow(start + way / 2.0, level.player().stepHeight) && std::ranges::none_of(near, acts);
    };
    const double low = volume.min[aside] - body.box().max[aside] - 2;
    const double high = volume.max[aside] - body.box().min[aside] + 2;
    return (isFree(low) && isFree(low - level.cell / 2)) || (isFree(high) && isFree(high + level.cell / 2));
}

} // namespace

bool Scout::stopShort(const Vec3& stride)
{
    if (m_bot.trail().worked.empty() || m_node.key.opening != -1 || m_node.window ||
        m_node.key.stance != Stance::Standing) {
        return false;
    }
    const Sweep way = Body(m_level.world, m_level.player()).query(m_position, stride, 1);
    double share = 1;
    for (const Id id : m_bot.trail().worked) {
        const Part& part = *m_level.entityGraph().partOf(id);
        for (const Collider& collider :
             part.kind != Part::Kind::Goal ? std::span(part.volume) : std::span<const Collider>()) {
            const auto meeting = collider.meet(way);
            share = meeting ? std::min(share, meeting->entry) : share;
        }
    }
    if (share < 0.1 || share == 1) {
        return false;
    }
    attempt({Move::Kind::Go, m_position + stride * share}, Vec3{0}, [](Key& reached) { reached.opening = Key::brink; });
    return true;
}

void Scout::dodgeVolumes()
{
    if (m_node.key.stance != Stance::Standing || m_node.key.opening != -1 || m_node.key.isWide) {
        return;
    }
    const Body body(m_level.world, m_level.player());
    const Bounds around = body.box().moved(m_position).grown(Vec3{m_level.cell, 0, m_level.cell});
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(around, parts);
    std::erase_if(
        parts, [&](const Part* part) { return !m_level.latches.isRelevant(*part) || part->kind == Part::Kind::Goal; });
    std::vector<Collider> volumes;
    for (const Part* part : parts) {
        if (part->opensOnTouch && part->firesWhenOpen) {
            volumes.emplace_back(part->drawn);
        } else {
            volumes.insert(volumes.end(), part->volume.begin(), part->volume.end());
        }
    }
    for (const Candidate& lava :
         m_level.world.allAlong({.box = around, .filter = {.contents = m_level.player().deadly, .userFlags = 0}})) {
        if (const Brush* const brush = m_level.map.brush(lava.brush)) {
            volumes.emplace_back(brush->shape);
        }
    }
    for (const Vec3& direction : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        const Sweep step = body.query(m_position, direction * m_level.cell, 4 * tolerance::skin);
        for (const Collider& collider : volumes) {
            if (const auto meeting = collider.meet(step); meeting && meeting->entry > 0) {
                // One that lies aslant is crossed squarely.
                const bool isAslant = !meeting->plane.isAxial() && std::abs(meeting->plane.normal.y) < 0.1;
                const Vec3 across = -directionOf(horizontal(meeting->plane.normal));
                if (!isAslant || dominantAxis(across) == dominantAxis(direction)) {
                    dodge(collider, isAslant ? across : direction);
                }
            }
        }
    }
}

void Scout::dodgeOnRide(const Part& carrier)
{
    constexpr int lookAhead = ticksPerSecond;
    const Activity& activity = m_traveller.state().activity;
    const PartState doing = activity.stateOf(carrier);
    const Pose later = carrier.track.poseAt(doing.timeAfter(carrier, activity.tick, lookAhead));
    const Vec3 way = later.apply(spotOn(carrier, m_traveller.state())) - m_position;
    const Body body = m_level.fixedBody();
    const Sweep ahead = body.query(m_position + worldUp, way);
    m_bot.extendReach(Bounds::between(m_position, m_position + way));
    std::vector<const Part*> near;
    m_level.entityGraph().findNear(ahead.region(), near);
    const auto isMet = [&](const Part* part) {
        return m_level.latches.isRelevant(*part) && part->kind != Part::Kind::Goal &&
               std::ranges::any_of(part->volume, [&](const Collider& each) {
                   const auto meeting = each.meet(ahead);
                   return meeting && meeting->entry > 0;
               });
    };
    if (glm::length(horizontal(way)) < m_level.cell / 2 ||
        (std::ranges::none_of(near, isMet) && !body.trace(ahead).hit &&
         body.contentsAlong(ahead, m_level.player().deadly) == 0)) {
        return;
    }
    const auto isUnharmed = [&] {
        const Trail& trail = m_bot.trail();
        return m_bot.outcome().survives() && m_bot.groundPart() == &carrier && trail.stalled.empty() &&
               std::ranges::all_of(trail.worked, [&](Id id) { return id == carrier.id; }) &&
               glm::length(spotOn(carrier, m_bot.state()) - spotOn(carrier, m_traveller.state())) < m_level.cell / 4;
    };
    m_traveller.begin();
    int ticks = 0;
    for (m_bot.play({}); isUnharmed(); m_bot.play({})) {
        if (++ticks == lookAhead) {
            return;
        }
    }
    std::vector<Move> moves;
    for (const int lead : {8, 14, 22}) {
        moves.push_back({.kind = Move::Kind::Hop, .delay = std::max(ticks - lead, 0)});
    }
    for (const int seconds : {1, 3, 9}) {
        moves.push_back({.crouch = true, .delay = ticks + seconds * ticksPerSecond});
    }
    for (const Move& move : moves) {
        m_traveller.begin();
        m_bot.perform(move);
        if (isUnharmed() && m_bot.state().tick > m_traveller.state().tick + ticks) {
            attempt(move);
            return;
        }
    }
}

void Scout::dodge(const Collider& collider, const Vec3& direction)
{
    constexpr double clearance = 4;
    const Player& player = m_level.player();
    const Bounds& volume = collider.bounds();
    const Bounds box = player.box().moved(m_position);
    const double length = glm::length(volume.size()) + 4 * m_level.cell;
    const Body body(m_level.world, player);
    const auto in = collider.meet(body.query(m_position, direction * length, 4 * tolerance::skin));
    const auto out =
        collider.meet(body.query(m_position + direction * length, -direction * length, 4 * tolerance::skin));
    if (!in || !out) {
        return;
    }
    // How far the body goes until it is over the volume, and until it is past.
    const double entry = in->entry * length;
    const double exit = (1 - out->entry) * length + clearance;
    m_bot.extendReach(volume.grown(Vec3{2, 0, 2} * m_level.cell));
    if (std::abs(direction[dominantAxis(direction)]) == 1 &&
        hasWayRound(m_level, m_position, volume, direction * exit)) {
        return;
    }
    if (volume.min.y > box.min.y + m_level.leastHeight()) {
        attempt({.kind = Move::Kind::Go, .target = m_position + direction * exit, .crouch = true});
        return;
    }
    const double height = std::max(volume.max.y - box.min.y, 0.0);
    if (height >= player.ledgeHeight() || player.gravity <= 0) {
        return;
    }
    const double toPeak = m_level.topSpeed() * std::sqrt(2 * player.jumpHeight / player.gravity);
    const double aboveIt = m_level.topSpeed() * std::sqrt(2 * (player.ledgeHeight() - height) / player.gravity);
    if (exit - entry > 2 * aboveIt + 2 * clearance) {
        return;
    }
    // First with the top of the jump over its middle, and then ever later, for little room or a steep fall.
    const double latest = entry - std::max(toPeak - aboveIt, 0.0);
    for (const double takeOff :
         {(entry + exit) / 2 - toPeak, latest - m_level.cell / 2, latest - m_level.cell / 4, latest}) {
        for (const double landing :
             {std::max(exit + m_level.cell / 2, takeOff + toPeak + aboveIt + m_level.cell), takeOff + 4 * toPeak}) {
            const Outcome& outcome = attempt({.kind = Move::Kind::Jump,
                                              .target = m_position + direction * landing,
                                              .runUp = 8,
                                              .takeOff = static_cast<float>(landing - takeOff)});
            if (outcome.survives() && !outcome.teleported && !outcome.thrown && m_bot.trail().worked.empty() &&
                m_bot.state().activity.checkpoint == m_traveller.state().activity.checkpoint) {
                return;
            }
        }
    }
}

} // namespace brushwalk::surveying
