#include "editor/survey/Scout.h"

namespace brushwalk::surveying {

Scout::Scout(Bot& bot, const Briefing& briefing, Departure departure, std::span<const Interaction> interactions)
    : m_bot(bot), m_level(bot.level()), m_briefing(briefing),
      m_traveller(bot, briefing.graph, briefing.examples, std::move(departure)), m_index(m_traveller.departure().node),
      m_node(briefing.graph[m_index]), m_position(m_node.position), m_interactions(interactions)
{
}

Expansion Scout::repeat(const Move& move, const Vec3& heading) &&
{
    if (move.kind == Move::Kind::Wait && move.part == noId) {
        waitOut(true);
    } else if (m_node.key.stance != Stance::Swimming || !move.isPlain() || !linksFreely(move.target - m_position)) {
        attempt(move, heading);
    }
    return finish();
}

Expansion Scout::walk() &&
{
    if (m_node.key.stance == Stance::Dying) {
        return {};
    }
    if (m_node.key.stance == Stance::Tumbling) {
        steerOut();
        return finish();
    }
    if (m_briefing.isMeantToKill(m_position)) {
        const SharedSituation& situation = m_traveller.departure().situation;
        m_expansion.arrivals.push_back(
            {.edge = {.to = m_index, .kind = Edge::Kind::Restart}, .before = situation, .after = situation});
    }
    if (m_node.window) {
        waitOut(false);
        stall();
        dashAcross();
    }
    if (m_level.player().flies()) {
        flyAround();
        flyUpToParts();
    } else if (m_node.key.opening == Key::clearing) {
        crossClearing(*m_level.clearings.at(m_position));
    } else {
        stepAround();
    }
    if (m_node.key.stance == Stance::Swimming) {
        for (const Vec3& stride : {strideBy(worldUp), strideBy(-worldUp)}) {
            if (!leavesWindow(stride) && !linksFreely(stride)) {
                attempt({Move::Kind::Go, m_position + stride});
            }
        }
    } else if (m_node.key.stance == Stance::Climbing) {
        attempt({Move::Kind::Descend});
    } else if (m_node.key.stance == Stance::Wedged && m_level.isInTraffic(m_position, m_level.cell)) {
        // What holds the body may move on.
        for (const int seconds : {2, 30}) {
            attempt({.delay = seconds * ticksPerSecond});
        }
    } else if (const Part* ground = m_level.entityGraph().partOf(m_node.key.ground)) {
        rideOn(*ground);
    }
    awaitCrushers();
    enterOpenings(Which::Usual);
    enterVolumes();
    dodgeVolumes();
    seekVantages();
    return finish();
}

const Outcome& Scout::attempt(Move move, const Vec3& heading, const std::function<void(Key&)>& mark)
{
    m_traveller.begin();
    m_outcome = m_bot.perform(move);
    for (const Outcome::Touch& touch : m_bot.trail().cheats ? std::span<const Outcome::Touch>() : m_outcome.touches) {
        m_expansion.witnesses.push_back({Witness::Kind::Landmark, m_index, {move}, touch.position, touch.landmark});
        m_expansion.touchesGoal = m_expansion.touchesGoal || m_level.landmarks[touch.landmark].isGoal;
    }
    if (m_outcome.end == Outcome::End::LeftWorld && !m_bot.trail().cheats) {
        m_expansion.witnesses.push_back(
            {.node = m_index, .moves = {move}, .position = m_bot.pointOfExit(), .jumped = m_outcome.jumped});
    }
    if (move.presses == noId && !m_bot.trail().flight.empty()) {
        noteSwitchesPassed(move);
    }
    const Part* const teleporter = m_outcome.teleported && move.isPlain() && !m_level.player().flies()
                                       ? m_level.entityGraph().partOf(m_outcome.thrower)
                                       : nullptr;
    if (teleporter != nullptr && teleporter->exit &&
        teleporter->exit->position.y - m_bot.state().position.y > 2 * m_level.cell) {
        for (std::uint8_t veer = 0; veer < 8; ++veer) {
            m_encores.push_back({.kind = Move::Kind::Glide, .target = move.target, .veer = veer});
            if (m_level.player().crouchFactor < 1) {
                m_encores.push_back({.kind = Move::Kind::Glide, .target = move.target, .crouch = true, .veer = veer});
            }
        }
    }
    // A flight may go by a gap that is too low to get into upright.
    if (move.kind == Move::Kind::Run && m_outcome.thrown && m_outcome.wall && !move.crouch &&
        m_level.player().crouchFactor < 1) {
        m_encores.push_back(move);
        m_encores.back().crouch = true;
    }
    const auto ticks = static_cast<int>(m_bot.state().tick - m_traveller.state().tick);
    // `board` finds the moment for a short jump.
    const bool isLong =
        move.delay == 0 && !m_bot.trail().flight.empty() &&
        (m_outcome.teleported || m_outcome.thrown || m_bot.trail().flight.back().y < m_position.y - 4 * m_level.cell);
    const std::vector<Vec3> flight = isLong ? m_bot.trail().flight : std::vector<Vec3>();
    Arrival arrival = m_traveller.arrive(move, mark);
    noteRunnersOverflown(move, arrival, flight, ticks);
    noteRunnersHalted(move, arrival.rule);
    noteOutages(move, arrival.stirs);
    arrival.heading = arrival.edge.dies() || (mark && arrival.key.opening < 0) ? Vec3{0} : heading;
    keep(std::move(arrival));
    return m_outcome;
}

void Scout::keep(Arrival arrival)
{
    const bool moves = arrival.leadsSomewhere && (arrival.edge.to != m_index || arrival.edge.dies());
    if (moves || !arrival.rule.empty() || !arrival.stirs.empty() || !arrival.stoppedBy.empty() ||
        !arrival.worked.empty() || !arrival.stalled.empty() || !arrival.overflown.empty()) {
        m_expansion.arrivals.push_back(std::move(arrival));
    }
}

void Scout::steerOut(int delay)
{
    for (const Vec3& direction : compass) {
        attempt({.kind = Move::Kind::Steer, .target = m_position + direction * m_level.cell, .delay = delay});
    }
}

Body Scout::bodyAtNode()
{
    m_bot.restore(m_traveller.state());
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

bool Scout::leavesWindow(const Vec3& stride) const
{
    const Bounds box = m_level.player().box().moved(m_position).grown(1);
    const auto recedes = [&](const Part* part) {
        const Bounds range = part->track.rangeOf(part->drawn);
        const auto gapFrom = [&](const Bounds& body) {
            return glm::length(glm::max(glm::max(body.min - range.max, range.min - body.max), Vec3{0}));
        };
        return !part->range.meets(box) && gapFrom(box.moved(stride)) > gapFrom(box) + 1;
    };
    return m_node.window && !m_node.window->parts.empty() && !m_node.window->isLaunch && m_node.key.ground == noId &&
           std::ranges::all_of(m_node.window->parts, recedes);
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

void Scout::crossClearing(const Bounds& square)
{
    const double cell = m_level.cell;
    const Bounds around = square.grown(cell / 2);
    m_bot.extendReach(around);
    for (int side = 0; side < 4; ++side) {
        const int across = side < 2 ? 0 : 2;
        const int along = 2 - across;
        Vec3 target = m_position;
        target[across] = (side % 2 == 0 ? around.min : around.max)[across];
        target[along] = square.min[along] + cell / 2;
        while (target[along] < square.max[along]) {
            const Move move{.kind = Move::Kind::Go, .target = target, .hurry = true};
            if (std::optional<Arrival> known =
                    m_node.window ? std::nullopt : m_traveller.glide(move, target, Key::standingAt(m_level, target))) {
                keep(std::move(*known));
            } else {
                attempt(move);
            }
            const Bounds* const beside = m_level.clearings.at(target);
            target[along] = beside != nullptr ? beside->max[along] + cell / 2 : target[along] + cell;
        }
    }
}

bool Scout::stepIn(int direction)
{
    const Vec3 stride = strideIn(direction);
    if (leavesWindow(stride) ||
        (m_node.key.stance == Stance::Swimming ? linksFreely(stride) : direction < 4 && linksOnFoot(stride))) {
        return true;
    }
    const Move move{Move::Kind::Go, m_position + stride};
    const Outcome outcome = attempt(move, headingFor(direction));
    const State after = outcome.wall ? m_bot.state() : State();
    if (stopShort(stride) && outcome.wall) {
        m_bot.restore(after);
    }
    const auto bit = static_cast<std::uint16_t>(1U << direction);
    for (std::uint8_t veer = 0; veer < 4 && outcome.thrown; ++veer) {
        constexpr int mostHops = std::numeric_limits<decltype(Move::hops)>::max();
        for (Move run{.kind = Move::Kind::Run, .target = m_position + stride * 2.0, .veer = veer};
             attempt(run).landedFast && run.hops < mostHops; ++run.hops) {
        }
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
    // A swimmer drifts out of line with a tight gap while it is held up.
    if (fitsUnder || (direction >= 8 && m_traveller.state().motion == Motion::Swimming)) {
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
            flyAlongWalls(stride);
        }
    }
}

void Scout::flyAlongWalls(const Vec3& stride)
{
    const Body body = m_level.fixedBody();
    const Trace wall = body.sweep(m_position, stride);
    Vec3 way = directionOf(stride - wall.plane.normal * glm::dot(stride, wall.plane.normal));
    if (!wall.hit || way == Vec3{0}) {
        return;
    }
    const auto outOfCell = [&] { return way * (1.25 * spacing() / largestComponent(glm::abs(way))); };
    if (const Trace other = body.sweep(m_position, outOfCell()); other.hit) {
        const Vec3 crease = directionOf(glm::cross(wall.plane.normal, other.plane.normal));
        way = directionOf(crease * glm::dot(crease, way));
    }
    if (way != Vec3{0} && !linksFreely(outOfCell())) {
        attempt({Move::Kind::Go, m_position + outOfCell()}, way);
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
    // A ladder or water that hangs overhead.
    Bounds overhead = near;
    overhead.min.y = box.max.y;
    overhead.max.y = box.max.y + player.jumpHeight;
    const Sweep above{.box = overhead, .filter = {.contents = contents::ladder | contents::water, .userFlags = 0}};
    for (const Candidate& hold :
         m_node.key.stance == Stance::Standing ? m_level.world.allAlong(above) : std::vector<Candidate>()) {
        if (const Bounds bounds = m_level.map.boundsOf(hold.brush).value_or(box); bounds.min.y >= box.max.y) {
            enter(Collider(bounds));
        }
    }
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(near, parts);
    for (const Part* part : parts) {
        const bool leadsOn = part->hasEffects() || !part->needs.empty() || !m_level.latches.latchesAt(*part).empty();
        if ((leadsOn && part->use != Part::Use::FromAfar && part->kind != Part::Kind::Goal) ||
            part->kind == Part::Kind::Teleporter || part->kind == Part::Kind::Push) {
            enterAll(part->volume);
        }
        // The use key gets to a button overhead, unless its reach is short.
        if (part->opensOnTouch && leadsOn && part->drawn.min.y > box.max.y + player.useReach) {
            enterAll({Collider(part->drawn)});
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
    if (player.flies()) {
        // A round body touches what lies on the floor only from straight above.
        const Vec3 clearance = worldUp * player.box().size().y;
        const Trace down = m_level.fixedBody().sweep(target + clearance, -clearance);
        target = down.startSolid ? target : down.impact;
    }
    if (m_node.key.stance != Stance::Standing) {
        attempt({Move::Kind::Go, target});
        return;
    }
    target.y = m_position.y + (rise < 0 ? 0 : player.jumpHeight);
    attempt({rise < 0 ? Move::Kind::Go : Move::Kind::Jump, target});
}

} // namespace brushwalk::surveying
