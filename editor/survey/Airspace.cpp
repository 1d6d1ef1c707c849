#include "editor/survey/Airspace.h"

#include "editor/survey/Landings.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/Settling.h"

#include <utility>

namespace brushwalk::surveying {

std::vector<std::pair<int, Move>> Airspace::takeDue(const Graph& graph, Flow& flow)
{
    if (m_level.player().flies() || m_level.player().gravity <= 0) {
        return {};
    }
    m_graph = &graph;
    m_flow = &flow;
    m_isDone.resize(graph.size());
    std::vector<bool> isNew(graph.size());
    for (int node = 0; node < graph.size(); ++node) {
        if (!m_isDone[node] && flow.at(node) != SituationSets::none) {
            m_isDone[node] = isNew[node] = true;
            jumpFrom(node);
            jumpAtTimedFloors(node);
        }
    }
    if (std::ranges::count(isNew, true) == 0) {
        return {};
    }
    m_nodeIndex = BoxIndex::ofPoints(graph.nodes(), &Node::position);
    for (const Part* part : m_level.shortcuts) {
        throwFrom(*part, isNew);
    }
    while (!m_open.empty()) {
        const Visit next = m_open.top();
        m_open.pop();
        if (!isOutdone(next.position, next.launch, next.spare + tolerance::touching)) {
            spreadFrom(next);
        }
    }
    return std::exchange(m_due, {});
}

bool Airspace::covers(Flow::Set all, Flow::Set some) const
{
    return m_flow->sets().subtract(some, all) == SituationSets::none;
}

void Airspace::launch(Launch flight, double gone)
{
    flight.situations = m_flow->at(flight.node);
    m_launches.push_back(flight);
    visit(flight.top, m_launches.size() - 1, gone);
}

Airspace::Launch Airspace::jumpAt(int node, const Vec3& position, bool climbs) const
{
    // A jump off a ladder is slower, and half as high.
    const Player& player = m_level.player();
    const Vec3 top = m_body.sweep(position, worldUp * (player.jumpHeight / (climbs ? 2 : 1))).impact;
    return {node, top, climbs ? player.walkSpeed : m_level.topSpeed(),
            std::sqrt(2 * std::max(top.y - position.y, 0.0) / player.gravity)};
}

void Airspace::jumpFrom(int node)
{
    const Node& from = (*m_graph)[node];
    if (from.isSpawn && from.spawn == m_level.start && from.state->start.position.y > from.position.y + m_level.cell) {
        launch({node, from.state->start.position, m_level.topSpeed()});
    }
    const bool climbs = from.key.stance == Stance::Climbing;
    const bool rides = from.key.ground != noId;
    if ((rides || !from.window) &&
        (climbs || (from.key.stance == Stance::Standing &&
                    (from.dropped != 0 || m_level.isInTraffic(from.position, 2 * m_level.cell))))) {
        launch(jumpAt(node, from.position, climbs));
        goDownChutes(node);
    }
}

void Airspace::jumpAtTimedFloors(int node)
{
    const Node& from = (*m_graph)[node];
    if (!from.window || from.key.stance != Stance::Standing || (from.dropped == 0 && from.key.ground == noId)) {
        return;
    }
    for (const PartState& doing : from.state->activity.parts) {
        const Part& part = *m_level.entityGraph().partOf(doing.id);
        if (part.id != from.key.ground && isBusy(m_level, from.state->activity, doing) &&
            m_rounds.knows(part, from.state->activity) &&
            planDistance(glm::clamp(from.position, part.range.min, part.range.max), from.position) <=
                m_level.jumpRange(std::min(part.range.min.y - from.position.y, 0.0))) {
            Launch flight = jumpAt(node, from.position);
            flight.mover = &part;
            flight.isTimed = true;
            launch(flight);
        }
    }
}

/// A chute may be narrower than a block, so a flight also begins at the foot of each that is beside the node.
void Airspace::goDownChutes(int from)
{
    const Vec3& position = m_graph->positionOf(from);
    const auto isHemmedIn = [&](const Vec3& spot) {
        return std::ranges::all_of(std::span(compass).first(4), [&](const Vec3& direction) {
            return m_body.sweep(spot, direction * (2 * m_level.cell)).hit;
        });
    };
    for (const int index : m_features.openingIndex.within(Bounds::around(position, 1.5 * m_level.cell))) {
        const Vec3& rim = m_features.openings[index].mouth;
        if (!m_features.openings[index].isDrop(m_level) ||
            m_level.fixedRay(position + m_body.box().center(), rim + m_body.box().center()).hit) {
            continue;
        }
        Trace fall = m_body.sweep(rim, -worldUp * m_level.cell);
        const Vec3 mouth = fall.impact;
        while (!fall.hit && !m_level.isOutside(fall.impact) && isHemmedIn(fall.impact)) {
            fall = m_body.sweep(fall.impact, -worldUp * m_level.cell);
        }
        if (const Launch flight{from, fall.impact, m_level.player().walkSpeed};
            !fall.hit && fall.impact != mouth && !isActedOn(m_body.query(rim, fall.impact - rim), flight) &&
            m_met.empty()) {
            launch(flight);
        }
    }
}

void Airspace::throwFrom(const Part& part, const std::vector<bool>& isNew)
{
    if (part.kind == Part::Kind::Checkpoint) {
        return;
    }
    const std::optional<Throw> flight = throwOf(m_level, part);
    const bool isFree = flight && !m_body.sweep(flight->start + worldUp, flight->top - flight->start).hit;
    Flow::Set thrown = SituationSets::none;
    for (const int node : nodesBeside(m_level, *m_graph, part, 0)) {
        const Activity& activity = (*m_graph)[node].state->activity;
        if (!isNew[node] || !activity.isOn(part) || activity.isRemoved(part) ||
            activity.unmetNeed(m_level.entityGraph(), part) || covers(thrown, m_flow->at(node))) {
            continue;
        }
        thrown = m_flow->sets().unite(thrown, m_flow->at(node));
        if (isFree) {
            // A thrown player can steer little, but may step onto a push at any side.
            const double speed = part.velocity == Vec3{0} ? m_level.topSpeed() : m_level.player().walkSpeed / 4;
            const double leeway = part.exit ? 0 : largestComponent(horizontal(part.drawn.size())) / 2;
            launch({node, flight->top, speed, flight->rise}, -leeway);
        }
        for (const Vec3& spot : spotsBesideBelt(m_level, part, m_graph->positionOf(node))) {
            land({.node = node, .top = spot, .situations = m_flow->at(node)}, spot + worldUp, Vec3{0});
        }
    }
}

bool Airspace::isOutdone(const Vec3& position, std::size_t launch, double spare) const
{
    const auto [first, last] = m_records.equal_range(blockOf(position, m_launches[launch].mover));
    return std::any_of(first, last, [&](const auto& entry) {
        return entry.second.spare >= spare &&
               entry.second.ticksLeft + ticksPerSecond / 4 >= ticksLeftFor(m_launches[launch]) &&
               covers(entry.second.situations, m_launches[launch].situations);
    });
}

std::optional<double> Airspace::spareAt(const Vec3& position, std::size_t launch, double gone) const
{
    const Launch& flight = m_launches[launch];
    const double fall = std::sqrt(2 * std::max(flight.top.y - position.y, 0.0) / m_level.player().gravity);
    const double spare = flight.speed * (flight.rise + fall) + m_level.cell - gone;
    return spare >= 0 && !isOutdone(position, launch, spare - m_level.cell) ? std::optional(spare) : std::nullopt;
}

void Airspace::visit(const Vec3& position, std::size_t launch, double gone)
{
    if (const std::optional<double> spare = spareAt(position, launch, gone)) {
        m_records.emplace(blockOf(position, m_launches[launch].mover),
                          Record{m_launches[launch].situations, *spare, ticksLeftFor(m_launches[launch])});
        m_open.push({position, launch, gone, *spare});
    }
}

bool Airspace::isActedOn(const Sweep& way, const Launch& flight, bool lands, const Part* ignored)
{
    m_met.clear();
    m_level.entityGraph().findNear(way.region(), m_near);
    for (const Part* part : m_near) {
        if (part == ignored || !(lands ? m_level.latches.isPhysical(*part) : m_level.latches.isRelevant(*part)) ||
            part->kind == Part::Kind::Goal || !part->range.meets(way.region())) {
            continue;
        }
        if (!m_rounds.knows(*part, startOf(flight).activity)) {
            return true;
        }
        m_met.push_back(part);
    }
    return m_body.contentsAlong(way, m_level.player().deadly) != 0;
}

std::size_t Airspace::amongMovers(std::size_t launch)
{
    const auto mayDiffer = [&](const Part* mover) {
        return mover->dormant || !m_level.latches.latchesAt(*mover).empty();
    };
    const auto isLocked = [&](const Part* mover) {
        return mover != nullptr && std::ranges::any_of(openersOf(m_level, *mover),
                                                       [](const Part* opener) { return !opener->needs.empty(); });
    };
    // A landing names one mover, and one behind a lock says most about who can make it.
    const Launch& flight = m_launches[launch];
    auto mover =
        m_met.empty() || flight.isTimed || isLocked(flight.mover) ? m_met.end() : std::ranges::find_if(m_met, isLocked);
    mover = mover == m_met.end() && flight.mover == nullptr ? std::ranges::find_if(m_met, mayDiffer) : mover;
    if (mover == m_met.end()) {
        return launch;
    }
    m_launches.emplace_back(m_launches[launch]).mover = *mover;
    return m_launches.size() - 1;
}

std::optional<std::size_t> Airspace::beyondMovers(std::size_t launch, const Sweep& way)
{
    const auto letsBy = [&](const Part* mover) { return m_rounds.letsBy(*mover, startOf(m_launches[launch]), way); };
    return std::ranges::all_of(m_met, letsBy) ? std::optional(amongMovers(launch)) : std::nullopt;
}

bool Airspace::isHindered(const Visit& from, const Vec3& to)
{
    const Launch& flight = m_launches[from.launch];
    const Node& node = (*m_graph)[flight.node];
    const Part* const ground =
        from.position.y == flight.top.y ? m_level.entityGraph().partOf(node.key.ground) : nullptr;
    if (ground != nullptr) {
        // Its walls count, as they stand at the node.
        const Pose pose = node.state->activity.poseOf(*ground).pose;
        const Vec3 start = pose.undo(from.position);
        if (m_level.sweepAgainst(*ground, m_body.query(start, pose.undo(to) - start)).hit) {
            return true;
        }
    }
    return isActedOn(m_body.query(from.position, to - from.position), flight, false, ground);
}

void Airspace::spreadFrom(const Visit& from)
{
    for (const Vec3& direction : compass) {
        const Vec3 step = direction * m_level.cell;
        const double gone = from.gone + glm::length(step);
        if (!spareAt(from.position + step, from.launch, gone)) {
            continue;
        }
        const Trace way = m_body.sweep(from.position, step);
        if (way.startSolid || isHindered(from, way.impact)) {
            continue;
        }
        const std::optional<std::size_t> launch =
            beyondMovers(from.launch, m_body.query(from.position, way.impact - from.position));
        if (launch && !way.hit) {
            visit(way.impact, *launch, gone);
        } else if (launch && (way.contents & contents::ladder) != 0 && m_met.empty()) {
            land(m_launches[*launch], way.impact, -way.plane.normal);
        }
    }
    fallFrom(from);
}

void Airspace::fallFrom(const Visit& from)
{
    const Launch& flight = m_launches[from.launch];
    const Trace fall = m_body.sweep(from.position, -worldUp * m_level.cell);
    const Sweep way = m_body.query(from.position, fall.impact - from.position);
    if (fall.startSolid || m_level.isOutside(fall.impact) || isActedOn(way, flight, true)) {
        return;
    }
    for (const Part* mover : m_met) {
        if (const std::optional<Vec3> deck = m_rounds.landingOn(*mover, startOf(flight), way)) {
            land(flight, from.position, Vec3{0}, mover);
            hopOn(amongMovers(from.launch), *deck);
        }
    }
    const std::optional<std::size_t> launch = beyondMovers(from.launch, way);
    if (!launch || (flight.isTimed && (fall.hit || fall.impact.y < flight.mover->range.min.y))) {
        return;
    }
    const bool isInTraffic = !m_met.empty();
    const bool ends = fall.hit ? m_body.canStandOn(fall.plane.normal)
                               : m_body.contentsAlong(way, contents::water) != 0 || isActedOn(way, flight);
    if (ends && !isInTraffic) {
        land(flight, fall.impact, Vec3{0});
    } else if (ends && fall.hit) {
        // The floor under a mover is run across, and never stood on.
        hopOn(*launch, fall.impact);
    } else if (!ends && !fall.hit) {
        visit(fall.impact, *launch, from.gone);
    }
}

void Airspace::hopOn(std::size_t launch, const Vec3& landing)
{
    if (const Launch& flight = m_launches[launch]; survives(flight, landing)) {
        Launch onwards = jumpAt(flight.node, landing);
        onwards.mover = flight.mover;
        this->launch(onwards);
    }
}

bool Airspace::survives(const Launch& flight, const Vec3& landing) const
{
    const Player& player = m_level.player();
    return player.fatalFallSpeed <= 0 ||
           std::sqrt(2 * player.gravity * (flight.top.y - landing.y + m_level.cell)) <= player.fatalFallSpeed;
}

void Airspace::land(const Launch& flight, const Vec3& position, const Vec3& facing, const Part* deck)
{
    const Graph& graph = *m_graph;
    if (!survives(flight, position) || (flight.isTimed && deck == nullptr)) {
        return;
    }
    Flow::Set news = flight.situations;
    const auto leavesNoNews = [&](Flow::Set known) {
        news = m_flow->sets().subtract(news, known);
        return news == SituationSets::none;
    };
    for (int node = deck == nullptr ? graph.findPlace(Key::standingAt(m_level, position)) : noNode; node != noNode;
         node = graph[node].twin) {
        if (leavesNoNews(m_flow->at(node))) {
            return;
        }
    }
    const Vec3 middle = m_body.box().center();
    const double cell = deck != nullptr ? m_level.wideCell() : m_level.cell;
    const Vec3 reach{1.5 * cell, std::max(m_level.player().box().size().y, cell), 1.5 * cell};
    for (const int node : m_nodeIndex.within({position - reach, position + reach})) {
        const Node& other = graph[node];
        const bool isAlike = deck != nullptr ? other.key.ground == deck->id
                                             : other.key.stance != Stance::Standing ||
                                                   std::abs(other.position.y - position.y) <= m_level.cell;
        if (isAlike && !m_level.fixedRay(position + middle, other.position + middle).hit &&
            leavesNoNews(m_flow->at(node))) {
            return;
        }
    }
    const Part* const mover = deck != nullptr ? deck : flight.mover;
    if (Flow::Set& landed = m_landed[blockOf(position / 2.0, mover)]; !leavesNoNews(landed)) {
        landed = m_flow->sets().unite(landed, news);
        const Activity& activity = startOf(flight).activity;
        m_due.push_back({flight.node,
                         {.kind = Move::Kind::Place,
                          .target = position,
                          .hurry = mover != nullptr && isBusy(m_level, activity, activity.stateOf(*mover)),
                          .part = mover != nullptr ? mover->id : noId,
                          .swerve = {facing.x, facing.z}}});
    }
}

} // namespace brushwalk::surveying
