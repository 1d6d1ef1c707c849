#include "editor/survey/Scout.h"

namespace brushwalk::surveying {
namespace {

/// The four axes, and then the diagonals: diagonal 4 + n lies between axis n and the next axis.
constexpr std::array<Vec3, 8> compass{
    {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}}};

} // namespace

Bounds errandZone(const SurveyWorld& level, const Part& part)
{
    const double around = 2 * level.cell;
    return part.track.rangeOf(part.drawn).grown(Vec3{around, around + level.player().box().size().y, around});
}

Scout::Scout(Bot& bot, const Briefing& briefing, int node, std::span<const Interaction> interactions)
    : m_bot(bot), m_level(bot.level()), m_briefing(briefing), m_index(node), m_node(briefing.graph[node]),
      m_position(m_node.position), m_interactions(interactions)
{
}

Expansion Scout::walk() &&
{
    if (m_level.player().flies()) {
        flyAround();
    } else {
        stepAround();
    }
    if (m_node.key.stance == Stance::Swimming) {
        for (const Vec3& stride : {strideBy(worldUp), strideBy(-worldUp)}) {
            if (!linksFreely(stride)) {
                attempt({Move::Kind::Go, m_position + stride});
            }
        }
    } else if (m_node.key.stance == Stance::Climbing) {
        attempt({Move::Kind::Descend});
    } else if (const Part* ground = m_level.entityGraph().partOf(m_node.key.ground)) {
        rideOn(*ground);
    }
    enterOpenings(false);
    enterVolumes();
    return std::move(m_expansion);
}

const Outcome& Scout::attempt(Move move, const Vec3& heading, const std::function<void(Key&)>& mark)
{
    m_bot.restore(*m_node.state);
    const Outcome& outcome = m_bot.perform(move);
    const Part* const errand = m_level.entityGraph().partOf(m_node.key.errand);
    const bool isOnErrand = errand != nullptr && errandZone(m_level, *errand).contains(m_bot.state().position);
    if (errand != nullptr && !isOnErrand && outcome.survives() && move.part == noId &&
        errand->kind == Part::Kind::Door && errand->use == Part::Use::Never && !errand->zone &&
        errand->wait != endless && m_briefing.graph.find(Key::of(m_bot)) == noNode) {
        // What lies beyond a door that shuts again is explored with the door shut, as that may be a softlock.
        move.part = errand->id;
        move.until = Move::Until::Closed;
        return attempt(move, heading, mark);
    }
    for (const Outcome::Touch& touch : outcome.touches) {
        m_expansion.witnesses.push_back({Witness::Kind::Landmark, m_index, {move}, touch.position, touch.landmark});
        m_expansion.touchesGoal = m_expansion.touchesGoal || m_level.landmarks[touch.landmark].isGoal;
    }
    if (outcome.end == Outcome::End::LeftWorld) {
        m_expansion.witnesses.push_back(
            {.node = m_index, .moves = {move}, .position = m_bot.pointOfExit(), .jumped = outcome.jumped});
    }
    if (outcome.survives()) {
        Key key = Key::of(m_bot);
        key.errand = isOnErrand ? errand->id : noId;
        if (mark) {
            mark(key);
        }
        link(move, outcome, m_briefing.graph.resolved(m_level, key, m_bot.state().position), heading);
    } else if (outcome.end != Outcome::End::Lost) {
        m_expansion.hasExit = true;
    }
    return outcome;
}

void Scout::link(const Move& move, const Outcome& outcome, const Key& key, const Vec3& heading)
{
    Expansion::Link link{key, {m_briefing.graph.find(key), outcome.jumped, move}, heading};
    if (key.opening >= 0) {
        link.heading = m_briefing.features.openings[key.opening].inwards;
    }
    std::ranges::copy_if(outcome.worked, std::back_inserter(link.worked),
                         [&](Id part) { return !m_briefing.worked.contains(part); });
    if (link.edge.to == noNode || !link.worked.empty()) {
        link.state = std::make_unique<const State>(m_bot.state());
    } else if (link.edge.to == m_index) {
        return;
    }
    m_expansion.links.push_back(std::move(link));
}

Body Scout::bodyAtNode()
{
    m_bot.restore(*m_node.state);
    return m_bot.simulation().body();
}

Vec3 Scout::strideBy(const Vec3& steps) const
{
    // A swimmer stops a little short.
    return strideToNextCell(m_position, steps, m_node.key.isWide ? m_level.wideCell() : m_level.cell) +
           steps * (m_node.key.stance == Stance::Swimming ? 4.0 : 0.0);
}

Vec3 Scout::strideIn(int direction) const
{
    if (direction < 8) {
        return strideBy(compass.at(direction));
    }
    const Vec3 heading = direction == 8 ? m_node.heading : -m_node.heading;
    return heading == Vec3{0} ? heading : heading * (1.25 * m_level.cell / largestComponent(glm::abs(heading)));
}

void Scout::stepAround()
{
    if (m_node.heading != Vec3{0}) {
        stepIn(8);
        stepIn(9);
    }
    if (m_node.key.opening >= 0) {
        attempt({Move::Kind::Go, m_briefing.graph[m_node.parent].position});
        return;
    }
    std::array<bool, 4> isClear{};
    for (int axis = 0; axis < 4; ++axis) {
        isClear.at(axis) = stepIn(axis);
    }
    // Between two clear axes a diagonal finds nothing new; between two blocked ones there may be a slanted passage.
    for (int axis = 0; axis < 4 && m_node.key.stance != Stance::Swimming; ++axis) {
        if (!isClear.at(axis) && !isClear.at((axis + 1) % 4)) {
            stepIn(4 + axis);
        }
    }
}

bool Scout::stepIn(int direction)
{
    const Vec3 stride = strideIn(direction);
    if (m_node.key.stance == Stance::Swimming && linksFreely(stride)) {
        return true;
    }
    const Move move{Move::Kind::Go, m_position + stride};
    const Outcome outcome = attempt(move, headingFor(direction));
    const auto bit = static_cast<std::uint16_t>(1U << direction);
    for (std::uint8_t veer = 0; veer < 4 && outcome.thrown; ++veer) {
        attempt({.kind = Move::Kind::Run, .target = m_position + stride * 2.0, .veer = veer});
    }
    if (outcome.wasAirborne || !outcome.survives()) {
        m_expansion.dropped |= bit;
        return false;
    }
    if (outcome.end == Outcome::End::Arrived || !outcome.wall) {
        return true;
    }
    m_expansion.blocked |= bit;
    const Vec3 stop = m_bot.state().position;
    const Body low = m_bot.simulation().body().withCrouch(true);
    const Vec3 nudge = -directionOf(horizontal(outcome.wall->plane.normal));
    const bool fitsUnder =
        !low.sweep(stop, nudge).hit || !low.sweep(stop + worldUp * m_level.player().stepHeight, nudge).hit;
    if (m_bot.state().motion == Motion::Standing) {
        lookForSnags(move, *outcome.wall);
    }
    if (fitsUnder) {
        attempt({.kind = Move::Kind::Go, .target = move.target, .crouch = true}, headingFor(direction));
    }
    if (m_node.key.stance == Stance::Swimming &&
        !m_level.fixedBody().sweep(stop + worldUp * (2 * m_level.cell), nudge).hit) {
        attempt({Move::Kind::Go, move.target + worldUp * (2 * m_level.cell)});
    }
    return false;
}

void Scout::flyAround()
{
    if (m_node.heading != Vec3{0}) {
        attempt({Move::Kind::Go, m_position + strideIn(8)}, m_node.heading);
        attempt({Move::Kind::Go, m_position + strideIn(9)}, m_node.heading);
    }
    for (int side = 0; side < 6 && m_node.key.opening < 0; ++side) {
        const Vec3 stride = strideBy(axisVector(side / 2) * (side % 2 == 0 ? 1.0 : -1.0));
        if (!linksFreely(stride) && attempt({Move::Kind::Go, m_position + stride}).wall) {
            m_expansion.blocked |= 1;
        }
    }
}

bool Scout::linksFreely(const Vec3& stride)
{
    const Body body = bodyAtNode();
    const Trace way = body.sweep(m_position, stride);
    std::vector<const Part*> parts;
    const Bounds region = body.query(m_position, stride).region();
    m_level.entityGraph().findNear(region, parts);
    const auto acts = [&](const Part* part) { return !part->hasBody() || part->id == way.entity; };
    if (way.startSolid || m_node.key.errand != noId || std::ranges::any_of(parts, acts) ||
        body.contentsAlong(body.query(m_position, stride), m_level.player().deadly) != 0) {
        return false;
    }
    const Key key =
        m_briefing.graph.resolved(m_level, Key::afloatAt(m_level, way.impact, m_node.key.stance), way.impact);
    const int to = m_briefing.graph.find(key);
    // Against a slanted face the body would slide on, and a swimmer that is blocked may duck or climb out.
    if (to == noNode || (way.hit && (!way.plane.isAxial() || (stride.y == 0 && !m_level.player().flies())))) {
        return false;
    }
    if (way.hit && m_level.player().flies()) {
        m_expansion.blocked |= 1;
    }
    m_expansion.links.push_back({key, {to, false, {Move::Kind::Go, m_position + stride}}});
    return true;
}

void Scout::enterOpenings(bool again)
{
    const Player& player = m_level.player();
    const bool stands = m_node.key.stance == Stance::Standing;
    Bounds near = Bounds::around(m_position, 1.25 * spacing());
    near.max.y = std::max(near.max.y, m_position.y + (stands ? player.jumpHeight + 2 : 0));
    for (const int index : m_briefing.features.openingIndex.within(near)) {
        const Opening& opening = m_briefing.features.openings[index];
        const Vec3 way = opening.mouth - m_position;
        if (!player.flies() && opening.inwards == -worldUp) {
            if (way.y <= m_level.cell) {
                const Vec3 target = opening.middle - worldUp * (stands ? 0 : 2 * m_level.cell);
                attempt(
                    {.kind = Move::Kind::Go, .target = target, .crouch = !m_level.fixedBody().fitsAt(opening.mouth)});
            }
            continue;
        }
        const Key key{.opening = index, .errand = m_node.key.errand};
        if (index == m_node.key.opening || (!again && m_briefing.graph.find(key) != noNode) ||
            m_level.fixedRay(m_position + player.box().center(), opening.mouth + player.box().center()).hit) {
            continue;
        }
        attempt({Move::Kind::Go, opening.mouth}, Vec3{0}, [&](Key& reached) {
            const Vec3 miss = opening.mouth - m_bot.state().position;
            const Vec3 aside = miss - opening.inwards * glm::dot(miss, opening.inwards);
            const bool isInLine = glm::length(player.flies() ? aside : horizontal(aside)) < (stands ? 0.25 : 4);
            if (isInLine && glm::length(horizontal(miss)) < m_level.cell / 2 && miss.y > -m_level.cell &&
                miss.y <= player.jumpHeight + 2 && reached.ground == noId) {
                reached = key;
            }
        });
    }
}

void Scout::enterVolumes()
{
    const Player& player = m_level.player();
    const Bounds box = player.box().moved(m_position);
    Bounds near = box.grown(spacing());
    near.max.y += player.flies() ? 0 : player.jumpHeight;
    const Sweep here = Body(m_level.world, player).query(m_position, Vec3{0});
    const auto enterAll = [&](const std::vector<Collider>& volume) {
        for (const Collider& collider : volume) {
            if (collider.bounds().meets(near) && !collider.meet(here)) {
                enter(collider);
            }
        }
    };
    for (const int landmark : m_level.landmarkIndex.within(near)) {
        enterAll(m_level.landmarks[landmark].volume);
    }
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(near, parts);
    for (const Part* part : parts) {
        const bool isNews =
            !m_briefing.worked.contains(part->id) &&
            (part->kind == Part::Kind::Item || (part->kind == Part::Kind::Trigger && part->hasEffects()));
        if (isNews || part->kind == Part::Kind::Teleporter || part->kind == Part::Kind::Push) {
            enterAll(part->volume);
        }
    }
}

void Scout::enter(const Collider& collider)
{
    const Player& player = m_level.player();
    const Bounds& bounds = collider.bounds();
    const Vec3 inset = glm::min(bounds.size() / 2.0, Vec3{m_level.cell / 2});
    const Vec3 middle = m_position + player.box().center();
    Vec3 target = glm::clamp(middle, bounds.min + inset, glm::max(bounds.min + inset, bounds.max - inset)) -
                  player.box().center();
    const double rise = bounds.min.y - m_position.y - player.box().max.y;
    if (m_node.key.stance != Stance::Standing) {
        attempt({Move::Kind::Go, target});
        return;
    }
    target.y = m_position.y + (rise < 0 ? 0 : player.jumpHeight);
    attempt({rise < 0 ? Move::Kind::Go : Move::Kind::Jump, target});
}

} // namespace brushwalk::surveying
