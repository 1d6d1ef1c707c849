#include "editor/survey/Arrival.h"
#include "editor/survey/Aiming.h"

namespace brushwalk::surveying {
namespace {

const Node& nodeOrBlank(const Graph& graph, int node)
{
    static const Node blank;
    return node == noNode ? blank : graph[node];
}

void sortOut(std::vector<int>& latches)
{
    std::ranges::sort(latches);
    latches.erase(std::ranges::unique(latches).begin(), latches.end());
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

/// Those that are yet to change, and that the player may keep from changing. Two windows can end alike if left alone,
/// and yet in one it is too late for that.
std::set<int> pendingLatchesOf(const SurveyWorld& level, const Activity& activity, const Settling& settling,
                               const Situation& settled)
{
    const bool mayTurnBack = std::ranges::any_of(
        settling.stirs, [&](const Stir& stir) { return tellsOfArriving(level.entityGraph(), *stir.part); });
    std::set<int> pending;
    for (const auto& [part, ticks] : settling.acts) {
        if (mayTurnBack || !level.rivals.of(*part, true).empty() || !level.rivals.of(*part, false).empty()) {
            pending.insert(level.latches.latchOf(*part));
        }
    }
    const Situation now = pending.empty() ? Situation() : level.latches.situationOf(activity);
    std::erase_if(pending, [&](int latch) { return latch == Latches::noLatch || now[latch] == settled[latch]; });
    return pending;
}

/// The player has waited in a mover's way on purpose.
bool holdsUp(const Arrival& arrival)
{
    return arrival.edge.move.kind == Move::Kind::Wait && arrival.edge.move.part != noId && !arrival.stalled.empty();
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
    const double around = 2 * level.cell;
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
    const std::vector<Id>& worked = trail.worked.empty() && holdsUp(arrival) ? trail.stalled : trail.worked;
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

std::unique_ptr<Window> Traveller::windowAt(const Arrival& arrival, const Settling& settling, Id errand) const
{
    using Phase = PartState::Phase;
    const State& state = m_bot.state();
    const Bounds box = m_level.player().box().moved(state.position).grown(1);
    const Bounds around = surroundingsOf(m_level, state.position);
    const Part* target =
        m_level.entityGraph().partOf(errand != noId || !m_node.window ? errand : m_node.window->errand);
    if (target != nullptr && !errandZone(m_level, *target).contains(state.position) &&
        (errand == noId || !isOnlyUsed(m_level, *target))) {
        target = nullptr;
    }
    auto window = std::make_unique<Window>();
    const Part* const ground = m_level.entityGraph().partOf(arrival.key.ground);
    if (ground != nullptr && m_level.latches.obliges(*ground, settling.activity) &&
        state.activity.stateOf(*ground).phase != Phase::Usual) {
        window->parts.push_back(ground);
    }
    for (const Stir& stir : settling.stirs) {
        // What is closing, or is on its way to staying open, offers nothing to a player who is not touching it.
        const Part& part = *stir.part;
        const Bounds range = part.track.rangeOf(part.drawn);
        const bool isWorthIt = state.activity.stateOf(part).phase != Phase::Closing &&
                               (&part == target || (!stir.lasts && range.meets(around)));
        window->isLaunch = window->isLaunch || &part == m_flownTo;
        if (&part == m_flownTo || ((part.hasBody() || part.answersPlayer()) && (isWorthIt || range.meets(box)))) {
            window->parts.push_back(&part);
        }
    }
    // The player may step off a plate before what it has begun is over.
    for (const Activity::Contact& contact : state.activity.contacts) {
        if (const Part* const plate = m_level.entityGraph().partOf(contact.part);
            contact.awaitsLeave && !settling.late.empty() && std::ranges::count(window->parts, plate) == 0) {
            window->parts.push_back(plate);
        }
    }
    // An errand to a switch, or to a lock that a flag opens for a while, is about what stirs elsewhere.
    const auto isFlag = [](const Stir& stir) { return !stir.part->hasBody() && !stir.part->answersPlayer(); };
    const auto isRaced = [&](const Stir& late) {
        return std::ranges::count(m_level.rivals.of(*late.part, late.switches), target) > 0;
    };
    const bool carriesAll =
        target != nullptr &&
        (std::ranges::any_of(settling.late, isRaced) ||
         (!settling.stirs.empty() && (!m_level.latches.isPhysical(*target) || isOnlyUsed(m_level, *target) ||
                                      std::ranges::any_of(settling.stirs, isFlag))));
    if (window->parts.empty() && !carriesAll && !m_carriesAll) {
        return nullptr;
    }
    const Situation now = settling.late.empty() ? Situation() : m_level.latches.situationOf(state.activity);
    for (const Stir& late : settling.late) {
        const int latch = m_level.latches.latchOf(*late.part);
        window->headway = window->headway * 31 + (latch != Latches::noLatch ? now[latch] : 0) +
                          static_cast<LatchValue>(late.part->id);
    }
    noteTime(*window, arrival, settling);
    window->isStalled = m_node.window && (m_node.window->isStalled || holdsUp(arrival));
    window->errand = carriesAll || std::ranges::count(window->parts, target) > 0 ? target->id : noId;
    // Where a rider is tells how far the ride has come, whoever set it off.
    const Phase underfoot = ground != nullptr ? state.activity.stateOf(*ground).phase : Phase::Usual;
    if (!carriesAll &&
        (underfoot == Phase::Opening || underfoot == Phase::Closing ||
         (ground != nullptr && ground->kind == Part::Kind::Runner)) &&
        std::ranges::count(window->parts, ground) > 0) {
        window->errand = noId;
        // On a ferry it could walk to where the ride was earlier.
        if (const Vec3 way = ground->track.rangeOf(ground->drawn).size() - ground->drawn.size();
            window->parts.size() == 1 && glm::length(horizontal(way)) < 1) {
            window->detours.clear();
        }
        return window;
    }
    std::ranges::copy_if(arrival.causes, std::back_inserter(window->causes), [&](Id cause) {
        return carriesAll || m_carriesAll || std::ranges::any_of(window->parts, [&](const Part* part) {
                   return m_level.latches.leadsTo(cause, *part);
               });
    });
    return window;
}

void Traveller::noteTime(Window& window, const Arrival& arrival, const Settling& settling) const
{
    window.ticksLeft = ticksLeftOf(settling, window.parts);
    window.origin = m_node.window ? m_node.window->origin : m_node.position;
    if (m_node.window) {
        window.detours = m_node.window->detours;
        if (arrival.after != arrival.before) {
            window.detours.insert(arrival.worked.empty() ? noId : arrival.worked.front());
        }
    }
}

void Traveller::addContext(Arrival& arrival, const State& state, const std::optional<Settling>& settling, Id errand,
                           std::vector<int>& reads) const
{
    const Bounds box = m_level.player().box().moved(arrival.edge.end);
    const Bounds around = surroundingsOf(m_level, arrival.edge.end);
    std::uint64_t& hash = arrival.key.context;
    const auto add = [&](std::uint64_t value) {
        hash = (hash * 31 + value + 1) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    };
    std::vector<const Part*> near;
    m_level.entityGraph().findNear(around, near);
    for (const Part* part : near) {
        const std::vector<int>& direct = m_level.latches.latchesAt(*part);
        const bool isIn = !part->hasBody() && (part->hasEffects() || !direct.empty() || !part->needs.empty()) &&
                          std::ranges::count(state.activity.contacts, part->id, &Activity::Contact::part) > 0;
        const bool isAround = m_level.latches.isPhysical(*part) &&
                              (arrival.key.stance == Stance::Swimming ? m_level.latches.mayHinder(*part, around)
                                                                      : m_level.latches.mayRestIn(*part, around));
        // It would still be open in a situation that has locked it.
        const bool isLeftOpen = part->isMover() && state.activity.stateOf(*part).phase != PartState::Phase::Usual &&
                                m_level.latches.obliges(*part, state.activity) &&
                                part->range.meets(box.grown(m_level.cell));
        if (isAround || isIn || isLeftOpen || (part->zone && part->zone->meets(box))) {
            arrival.context.insert(arrival.context.end(), direct.begin(), direct.end());
            // A door that is held open must not be taken for one that is locked.
            if (!part->needs.empty()) {
                add(state.activity.unmetNeed(m_level.entityGraph(), *part) ? 0 : part->id);
                m_level.latches.read(*part, state.activity, reads);
            }
        }
        if (isIn) {
            add(part->id);
        }
    }
    arrival.window = settling ? windowAt(arrival, *settling, errand) : nullptr;
    if (arrival.window) {
        add(2 * arrival.window->errand + (arrival.window->isStalled ? 1 : 0));
        std::ranges::for_each(arrival.window->causes, add);
        for (const Part* part : arrival.window->parts) {
            const PartState::Phase phase = state.activity.stateOf(*part).phase;
            add(part->id);
            add(phase == PartState::Phase::Open ? 1 : (phase == PartState::Phase::Closing ? 2 : 0));
        }
        add(arrival.window->headway);
        std::ranges::for_each(pendingLatchesOf(m_level, state.activity, *settling, *arrival.after), add);
        // The situation has taken in what is under way, which must not be imposed on the state a second time.
        arrival.context.insert(arrival.context.end(), settling->reads.begin(), settling->reads.end());
    }
    std::erase(arrival.context, Latches::noLatch);
    sortOut(arrival.context);
    reads.insert(reads.end(), arrival.context.begin(), arrival.context.end());
    for (const int latch : arrival.context) {
        add(latch);
        add((*arrival.after)[latch]);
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
    sortOut(reads);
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
