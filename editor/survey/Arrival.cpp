#include "editor/survey/Arrival.h"

namespace brushwalk::surveying {
namespace {

const Node& nodeOrBlank(const Graph& graph, int node)
{
    static const Node blank;
    return node == noNode ? blank : graph[node];
}

bool isGate(const SurveyWorld& level, const Part& part)
{
    if (!level.latches.isPhysical(part) || part.kind == Part::Kind::Kill || part.carries) {
        return false;
    }
    const bool waitsForOthers = part.kind == Part::Kind::Door ? !part.answersPlayer() || part.use == Part::Use::FromAfar
                                                              : part.kind == Part::Kind::Fixture &&
                                                                    level.latches.latchOf(part) != Latches::noLatch;
    return !part.needs.empty() || !part.startsOn || part.dormant || waitsForOthers;
}

/// A player who is being hurt does not stop in every cell as the bot does, so only the harm of a dash counts. It errs
/// towards getting through, since a walk that dies on the way proves nothing.
void forgiveStops(const SurveyWorld& level, const State& before, State& after)
{
    constexpr double diagonal = 0.7;
    const double speed = after.motion == Motion::Swimming ? level.player().swimSpeed : level.topSpeed();
    const double covered = speed * static_cast<double>(after.tick - before.tick) * secondsPerTick;
    const double share =
        std::min(1.0, diagonal * glm::length(after.position - before.position) / std::max(covered, 1.0));
    for (double State::* const harm : {&State::harm, &State::slimeHarm}) {
        after.*harm = std::min(after.*harm, glm::mix(before.*harm, after.*harm, share));
    }
}

std::vector<Stir> stirsAndLateOf(const Settling& settling)
{
    std::vector<Stir> all = settling.stirs;
    all.insert(all.end(), settling.late.begin(), settling.late.end());
    return all;
}

} // namespace

bool anyFinishes(std::span<const Arrival> arrivals, Edge::Finish finish)
{
    return std::ranges::any_of(arrivals, [&](const Arrival& arrival) { return arrival.edge.finish == finish; });
}

Node nodeAfter(Graph& graph, Arrival& arrival, int parent, Id spawn)
{
    return {.key = arrival.key,
            .position = arrival.state ? arrival.state->position : arrival.edge.end,
            .state = arrival.state,
            .situation = arrival.after,
            .context = std::move(arrival.context),
            .window = arrival.window,
            .parent = parent,
            .via = arrival.edge.move,
            .spawn = spawn,
            .heading = arrival.heading,
            .edges = graph.noEdges()};
}

Bounds errandZone(const SurveyWorld& level, const Part& part)
{
    const double around = 2 * level.airCell;
    return part.track.rangeOf(part.drawn).grown(Vec3{around, around + level.player().box().size().y, around});
}

Bounds surroundingsOf(const SurveyWorld& level, const Vec3& position)
{
    const double around = 1.25 * (level.player().flies() ? level.airCell : level.cell);
    return level.player().box().moved(position).grown(around);
}

Traveller::Traveller(Bot& bot, const Graph& graph, const LatchExamples& examples, Departure departure)
    : m_bot(bot), m_level(bot.level()), m_graph(graph), m_departure(std::move(departure)),
      m_node(nodeOrBlank(graph, m_departure.node))
{
    if (m_node.state && m_departure.situation != m_node.situation) {
        examples.impose(m_imposed.emplace(*m_node.state).activity, *m_node.situation, *m_departure.situation);
    }
}

void Traveller::begin()
{
    m_bot.restore(state());
    m_bot.forgetTrail();
}

std::optional<Arrival> Traveller::arriveInTime(const Move& move)
{
    const Settling settling = settle(m_level, m_bot.state().activity);
    if (!settling.rests || (settling.stirs.empty() && settling.late.empty())) {
        return std::nullopt;
    }
    m_carriesAll = true;
    Arrival arrival = arrive(move);
    m_carriesAll = false;
    arrival.stirs = stirsAndLateOf(settling);
    return arrival;
}

Arrival Traveller::arriveAtLaunch(const Move& move, const Part& part)
{
    m_flownTo = &part;
    Arrival arrival = arrive(move, {}, part.id);
    m_flownTo = nullptr;
    return arrival;
}

Arrival Traveller::waitOut()
{
    const Settling settling = settle(m_level, state().activity);
    m_bot.restore(calmed(m_level, state(), settling));
    m_bot.forgetTrail();
    m_bot.perform({});
    return arrive({.delay = settling.ticks});
}

std::optional<Arrival> Traveller::glide(const Move& move, const Vec3& end, Key key) const
{
    Arrival arrival{.edge = {.end = end, .move = move},
                    .before = m_departure.situation,
                    .after = m_departure.situation,
                    .key = key};
    std::vector<int> reads;
    addContext(arrival, state(), std::nullopt, noId, reads);
    arrival.edge.to = m_graph.find(m_graph.resolved(m_level, arrival.key, end, state().activity, nullptr));
    if (arrival.edge.to == noNode) {
        return std::nullopt;
    }
    addRule(arrival, std::move(reads));
    return arrival;
}

Arrival Traveller::arrive(const Move& move, const std::function<void(Key&)>& mark, Id errand)
{
    Outcome::End end = m_bot.outcome().end;
    Id thrower = m_bot.outcome().thrower;
    Arrival arrival{.edge = {.jumped = m_bot.outcome().jumped, .move = move},
                    .before = m_departure.situation,
                    .after = m_departure.situation};
    std::vector<int> reads = m_bot.trail().reads;
    if (errand == noId) {
        addOverflown(arrival);
    }
    if (end == Outcome::End::Died || end == Outcome::End::LeftWorld) {
        // A flier has a long way to go before it dies of leaving the level.
        const bool respawns = m_level.player().onDeath == OnDeath::Respawn && m_node.spawn == m_level.start &&
                              (end == Outcome::End::Died || !m_level.player().flies());
        if (!respawns) {
            arrival.edge.kind = Edge::Kind::Restart;
            arrival.edge.to = m_departure.node;
            addTrail(arrival, reads);
            addRule(arrival, std::move(reads));
            return arrival;
        }
        arrival.edge.kind = Edge::Kind::Respawn;
        end = m_bot.perform({Move::Kind::Respawn}).end;
        thrower = m_bot.outcome().thrower;
        reads = m_bot.trail().reads;
    }
    const bool tumbles = end == Outcome::End::Lost && thrower != noId;
    const bool diesAgain = end == Outcome::End::Died || end == Outcome::End::LeftWorld;
    arrival.leadsSomewhere = !m_bot.trail().cheats && (end != Outcome::End::Lost || tumbles);
    addTrail(arrival, reads);
    if (arrival.leadsSomewhere) {
        std::optional<Settling> settling;
        arrival.edge.end = m_bot.state().position;
        followLogic(arrival, reads, settling);
        arrival.key = tumbles ? Key{.stance = Stance::Tumbling, .ground = thrower} : Key::of(m_bot);
        if (diesAgain) {
            arrival.key = {.stance = Stance::Dying, .ground = m_bot.state().activity.checkpoint};
        }
        if (mark && !arrival.edge.dies() && !tumbles) {
            mark(arrival.key);
        }
        if (!diesAgain) {
            addContext(arrival, m_bot.state(), settling, errand, reads);
        }
        arrival.key = m_graph.resolved(m_level, arrival.key, m_bot.state().position, m_bot.state().activity,
                                       arrival.window.get());
        arrival.edge.to = m_graph.find(arrival.key);
        if (arrival.edge.to == noNode) {
            State kept = settling && !arrival.window ? calmed(m_level, m_bot.state(), *settling) : m_bot.state();
            if (m_node.state && arrival.edge.kind == Edge::Kind::Move && move.kind == Move::Kind::Go &&
                errand == noId) {
                forgiveStops(m_level, state(), kept);
            }
            arrival.state = std::make_shared<const State>(std::move(kept));
        }
    }
    addRule(arrival, std::move(reads));
    return arrival;
}

void Traveller::followLogic(Arrival& arrival, std::vector<int>& reads, std::optional<Settling>& settling) const
{
    const Trail& trail = m_bot.trail();
    const Activity& activity = m_bot.state().activity;
    // A door that the body turns back takes no step of the logic.
    if (!trail.hasLogic && trail.stalled.empty() && m_node.state && isAtRest(m_level, activity)) {
        return;
    }
    settling = settle(m_level, activity);
    arrival.isRestless = !settling->rests;
    arrival.causes = m_node.window ? m_node.window->causes : std::vector<Id>();
    const std::vector<Id>& worked = trail.worked.empty() && arrival.holdsUp() ? trail.stalled : trail.worked;
    for (const Id part : worked) {
        if (const auto place = std::ranges::lower_bound(arrival.causes, part);
            place == arrival.causes.end() || *place != part) {
            arrival.causes.insert(place, part);
            arrival.stirs = stirsAndLateOf(*settling);
        }
    }
    // The same switch may do more the second time.
    if (arrival.stirs.empty() && !worked.empty() && m_node.window && !settling->stirs.empty()) {
        const std::vector<Stir> former = settle(m_level, state().activity).stirs;
        const auto isNew = [&](const Stir& stir) { return std::ranges::count(former, stir.part, &Stir::part) == 0; };
        arrival.stirs = std::ranges::any_of(settling->stirs, isNew) ? stirsAndLateOf(*settling) : std::vector<Stir>();
    }
    // What was under way already has had its say in the situation.
    if (!m_node.window || !worked.empty()) {
        reads.insert(reads.end(), settling->reads.begin(), settling->reads.end());
    }
    Situation after = m_level.latches.situationOf(settling->activity);
    if (after != *arrival.before) {
        arrival.after = std::make_shared<const Situation>(std::move(after));
        arrival.settled = std::make_unique<const Activity>(settling->activity);
    }
}

void Traveller::addTrail(Arrival& arrival, std::vector<int>& reads) const
{
    const Trail& trail = m_bot.trail();
    arrival.worked = trail.worked;
    arrival.stoppedBy = trail.stoppedBy;
    arrival.stalled = trail.stalled;
    const auto read = [&](const Part& part) {
        m_level.latches.read(part, m_bot.state().activity, reads);
        if (m_node.state) {
            m_level.latches.read(part, state().activity, reads);
        }
    };
    std::vector<const Part*> near;
    const bool swims = m_node.key.stance == Stance::Swimming && m_bot.state().motion == Motion::Swimming;
    for (const Bounds& box : trail.boxes) {
        const Bounds touched = box.grown(1);
        m_level.entityGraph().findNear(touched, near);
        for (const Part* part : near) {
            if (!part->range.meets(touched) || (!part->hasBody() && !part->answersPlayer())) {
                continue;
            }
            const bool swimsBy = swims && std::ranges::count(trail.stoppedBy, part->id) == 0;
            if ((swimsBy ? m_level.latches.mayHinder(*part, touched) : m_level.latches.mayRestIn(*part, touched)) ||
                (part->zone && part->zone->meets(touched))) {
                read(*part);
            }
            if (arrival.edge.gate == noId && isGate(m_level, *part) &&
                part->track.rangeOf(part->drawn).meets(touched)) {
                arrival.edge.gate = part->id;
            }
        }
    }
    for (const auto& [eye, aim] : trail.sightLines) {
        m_level.entityGraph().findNear(Bounds::between(eye, aim).grown(1), near);
        for (const Part* part : near) {
            if ((part->hasBody() || part->use != Part::Use::Never) && Collider(part->range.grown(1)).meet({eye, aim})) {
                read(*part);
            }
        }
    }
}

void Traveller::addOverflown(Arrival& arrival) const
{
    const std::vector<Vec3>& flight = m_bot.trail().flight;
    if (flight.empty() || !m_node.state || m_node.window || m_node.key.ground != noId) {
        return;
    }
    // The tick in which the body dies is not part of the flight.
    Bounds box = m_level.player().box().grown(1);
    box.min.y -= m_level.cell;
    const Bounds around = boundsAround(flight);
    std::vector<const Part*> near;
    m_level.entityGraph().findNear({around.min + box.min, around.max + box.max}, near);
    const bool isJump = !m_bot.outcome().thrown && !m_bot.outcome().teleported;
    for (const Part* part : near) {
        // A run to an upright door takes in any jump on the way.
        const bool isRunTo = isJump && part->kind == Part::Kind::Door && !m_level.isFloor(*part);
        if (isRunTo || !m_level.latches.isPhysical(*part) || m_level.latches.obliges(*part, state().activity) ||
            errandZone(m_level, *part).contains(m_node.position)) {
            continue;
        }
        const Bounds range = part->track.rangeOf(part->drawn);
        if (std::ranges::any_of(flight, [&](const Vec3& position) { return range.meets(box.moved(position)); })) {
            arrival.overflown.push_back(part->id);
        }
    }
}

void Traveller::addRule(Arrival& arrival, std::vector<int> reads) const
{
    const Situation& before = *arrival.before;
    const Situation& after = *arrival.after;
    for (int latch = 0; arrival.before != arrival.after && latch < std::ssize(before); ++latch) {
        if (before[latch] != after[latch]) {
            reads.push_back(latch);
        }
    }
    std::ranges::sort(reads);
    reads.erase(std::ranges::unique(reads).begin(), reads.end());
    for (const int latch : reads) {
        if (latch != Latches::noLatch &&
            (before[latch] != after[latch] || !std::ranges::binary_search(m_node.context, latch))) {
            const bool isExact = std::ranges::binary_search(arrival.context, latch);
            arrival.rule.push_back(isExact ? Clause{latch, before[latch], after[latch]}
                                           : m_level.latches.clauseFor(latch, before, after));
        }
    }
}

} // namespace brushwalk::surveying
