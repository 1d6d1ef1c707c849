#include "editor/survey/Scout.h"

#include "editor/survey/SteppingStones.h"

namespace brushwalk::surveying {

Expansion Scout::leap() &&
{
    const bool stands = m_node.key.stance == Stance::Standing;
    const bool climbs = m_node.key.stance == Stance::Climbing;
    for (int direction = 0; direction < directionCount && (stands || climbs); ++direction) {
        if (climbs ? direction < 4 : (m_node.dropped >> direction & 1) != 0) {
            const Vec3 far = directionOf(strideIn(direction)) * (2 * m_level.jumpRange(0) + 2 * m_level.cell);
            jumpTowards(m_position + far, headingFor(direction));
        } else if ((m_node.blocked >> direction & 1) != 0) {
            hop(direction);
        }
    }
    if (stands && (m_node.dropped | m_node.blocked) != 0) {
        jumpToPerches(2);
    }
    if (const Part* const lift = m_level.entityGraph().partOf(m_node.key.ground); stands && lift != nullptr) {
        flingFrom(*lift);
    }
    for (const int actor :
         stands ? m_level.actorIndex.within(Bounds::around(m_position, 4 * m_level.cell + m_level.player().jumpHeight))
                : std::vector<int>()) {
        if ((m_node.dropped | m_node.blocked) != 0) {
            climbOnto(m_level.actors[actor]);
        }
    }
    doInteractions();
    return finish();
}

void Scout::flingFrom(const Part& lift)
{
    m_traveller.begin();
    if (m_level.player().jumpHeight <= 0 || m_bot.ticksOfRise().value_or(0) < 2) {
        return;
    }
    const Bounds top = m_traveller.state().activity.poseOf(lift).pose.apply(lift.drawn).grown(m_level.cell);
    for (int axis = 0; axis < 4; ++axis) {
        const Vec3 far = m_position + directionOf(strideIn(axis)) * (3 * m_level.jumpRange(0));
        const Vec3 beside = glm::clamp(far, top.min, top.max);
        // Only from the nodes at that side.
        if (planDistance(beside, m_position) > 2 * m_level.wideCell()) {
            continue;
        }
        for (const Vec3& target : {beside, far}) {
            attempt({.kind = Move::Kind::Fling,
                     .target = horizontal(target) + worldUp * (top.max.y + m_level.player().jumpHeight),
                     .part = lift.id});
        }
    }
}

void Scout::climbOnto(const Bounds& box, bool fromAfar)
{
    const Vec3 top{box.center().x, box.max.y - m_level.player().box().min.y, box.center().z};
    const Vec3 inset = glm::min(box.size() / 2.0, Vec3{m_level.cell / 2});
    const Vec3 target =
        horizontal(glm::clamp(m_position, box.min + inset, glm::max(box.min + inset, box.max - inset))) +
        worldUp * top.y;
    if (const double distance = glm::length(horizontal(target - m_position));
        distance > m_level.cell / 2 && distance <= m_level.jumpRange(top.y - m_position.y) + m_level.cell &&
        top.y - m_position.y <= m_level.player().ledgeHeight()) {
        jumpTowards(target);
        if (fromAfar && distance > 2 * m_level.cell && m_bot.groundPart() == nullptr) {
            attempt({.kind = Move::Kind::Jump, .target = target, .runUp = 8, .takeOff = static_cast<float>(distance)});
        }
    }
}

void Scout::traverse(const Part& first)
{
    constexpr std::size_t mostChains = 3;
    const double reach = m_level.jumpRange(0) + 2 * m_level.cell;
    const std::vector<Stones> chains = chainsFrom(m_level, first);
    for (std::size_t index = 0; index < std::min(chains.size(), mostChains); ++index) {
        const Stones& chain = chains[index];
        std::ranges::for_each(chain, [&](const Part* stone) { m_bot.extendReach(stone->range); });
        const Bounds last = chain.back()->track.rangeOf(chain.back()->drawn);
        const Vec3 behind = chain[chain.size() - 2]->range.center();
        const Vec3 onwards = horizontal(last.center() - behind);
        const Vec3 end = footingOn(m_level, last, last.center() + onwards);
        const Bounds region = Bounds::around(end, reach + m_level.cell);
        m_expansion.perchesSought.include(region);
        std::optional<std::pair<double, int>> best;
        m_briefing.features.perchIndex.forEachWithin(region, [&](int each) {
            const Vec3& perch = m_briefing.features.perches[each];
            const Vec3 way = perch - end;
            // What lies beside or below the stones is mostly the pit that they lead over.
            const std::pair rank{glm::length(horizontal(way)) + 2 * std::abs(way.y), each};
            if (glm::dot(way, onwards) > 0 && gapBetween(last, {perch, perch}) > 0 && m_level.jumpRange(way.y) > 0 &&
                (!best || rank < *best) && m_level.hasRoomToJump(end, perch)) {
                best = rank;
            }
        });
        if (best && seeks(m_briefing.features.perches[best->second])) {
            attempt({.kind = Move::Kind::Traverse,
                     .target = m_briefing.features.perches[best->second],
                     .hops = static_cast<std::uint8_t>(index),
                     .part = first.id});
        }
    }
}

bool Scout::seeks(const Vec3& perch)
{
    const int node = m_briefing.graph.findPlace(Key::standingAt(m_level, perch));
    if (node == noNode || (m_seeksWayOut && (node >= std::ssize(m_briefing.safe) || m_briefing.safe[node]))) {
        return true;
    }
    m_expansion.spared.push_back(node);
    return false;
}

Expansion Scout::searchHard() &&
{
    m_seeksWayOut = true;
    if (m_node.key.isHelpless()) {
        return {};
    }
    if (m_node.window) {
        waitOut(true);
        return std::move(m_expansion);
    }
    if (m_node.parent != noNode) {
        const Vec3 back = m_briefing.graph[m_node.parent].position;
        attempt({Move::Kind::Go, back});
        attempt({.kind = Move::Kind::Go, .target = back, .crouch = true});
        attempt({Move::Kind::Jump, back});
    }
    // A flier would not get out of its wide cell.
    const bool isInOpenAir = m_node.key.stance == Stance::Flying && m_node.key.isWide;
    const bool isAtEdge = ((m_node.dropped | m_node.blocked) != 0 && !isInOpenAir) || m_node.key.opening >= 0;
    constexpr int spokes = 12;
    for (int spoke = 0; spoke < spokes && isAtEdge; ++spoke) {
        const Vec3 direction = Orientation::fromAngles(360.0 * spoke / spokes).forward;
        const Vec3 target = m_position + direction * (3 * m_level.cell);
        if (m_node.key.stance == Stance::Standing) {
            jumpTowards(target + worldUp * m_level.player().jumpHeight);
        } else {
            attempt({Move::Kind::Go, target + worldUp * (spoke % 2 == 0 ? 3 * m_level.cell : 0)});
        }
    }
    if (isAtEdge && m_node.key.stance == Stance::Standing) {
        jumpToPerches(6);
    }
    enterOpenings(Which::All);
    doInteractions();
    return finish();
}

/// Jumps onto what blocked the step, if there is room above it.
void Scout::hop(int direction)
{
    const Player& player = m_level.player();
    const Vec3 stride = strideIn(direction);
    const Body body = bodyAtNode();
    const Vec3 wall = body.sweep(m_position + worldUp * player.stepHeight, stride).impact;
    const Vec3 nudge = directionOf(stride) * 2.0;
    for (const bool crouch : {false, true}) {
        const Body jumper = body.withCrouch(crouch);
        const double headroom =
            jumper.sweep(wall, worldUp * (player.ledgeHeight() - player.stepHeight)).impact.y - wall.y;
        // A window may be lower than the top of the jump.
        for (const double share : {1.0, 0.75, 0.5, 0.25}) {
            if (headroom > 0 && !jumper.sweep(wall + worldUp * (headroom * share), nudge).hit) {
                attempt({.kind = Move::Kind::Jump, .target = m_position + stride * 1.5, .crouch = crouch},
                        headingFor(direction));
                return;
            }
        }
    }
}

void Scout::jumpTowards(const Vec3& target, const Vec3& heading, int runUp)
{
    const bool hasRunUp = m_node.key.stance == Stance::Standing && !m_node.key.isWide;
    attempt({.kind = Move::Kind::Jump, .target = target, .runUp = static_cast<std::uint8_t>(hasRunUp ? runUp : 0)},
            heading);
}

void Scout::jumpToPerches(std::size_t most)
{
    const Player& player = m_level.player();
    const double deepest = m_node.dropped != 0 ? deepestPerch * m_level.cell : 0;
    const double reach = m_node.dropped != 0 ? m_level.jumpRange(-deepest) + 2 * m_level.cell : 3 * m_level.cell;
    const Bounds region{m_position - Vec3{reach, deepest, reach},
                        m_position + Vec3{reach, player.ledgeHeight(), reach}};
    std::vector<std::pair<double, int>> byDistance;
    m_expansion.perchesSought.include(region);
    m_briefing.features.perchIndex.forEachWithin(region, [&](int index) {
        const Vec3& perch = m_briefing.features.perches[index];
        const double distance = glm::length(horizontal(perch - m_position));
        if (distance <= m_level.jumpRange(perch.y - m_position.y) + 2 * m_level.cell && seeks(perch)) {
            byDistance.emplace_back(distance, index);
        }
    });
    std::ranges::sort(byDistance);
    std::vector<Vec3> tried;
    for (const auto& [distance, index] : byDistance) {
        const Vec3& perch = m_briefing.features.perches[index];
        const auto isBeside = [&](const Vec3& other) { return glm::length(other - perch) < 3 * m_level.cell; };
        if (std::ranges::any_of(tried, isBeside) || !m_level.hasRoomToJump(m_position, perch)) {
            continue;
        }
        // Landing on the body's rim leaves the most room to stop in.
        const Vec3 rim = perch - directionOf(horizontal(perch - m_position)) * (0.3 * m_level.cell);
        jumpTowards(rim);
        // At the limit it matters how near to the edge the last tick on the ground falls.
        const bool isAtLimit =
            std::abs(distance - m_level.jumpRange(perch.y - m_position.y) - m_level.cell / 2) < m_level.cell;
        for (int runUp = 7; runUp > 5 && isAtLimit && glm::length(m_bot.state().position - perch) > m_level.cell;
             --runUp) {
            jumpTowards(rim, Vec3{0}, runUp);
        }
        if (perch.y < m_position.y - player.stepHeight && !isBeside(m_bot.state().position)) {
            attempt({Move::Kind::Run, perch});
        }
        tried.push_back(perch);
        if (tried.size() == most) {
            return;
        }
    }
}

} // namespace brushwalk::surveying
