#include "editor/survey/Aiming.h"
#include "editor/survey/Arrival.h"

// How the Traveller tells apart the states of one place: by the latches around it, and by what is under way.
namespace brushwalk::surveying {
namespace {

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

/// Whether it has run into a wall, and the door will close right behind it. The rest of its cell lies in the doorway.
bool isInRecess(const Bot& bot, const Part& door)
{
    const std::optional<Trace>& wall = bot.outcome().wall;
    if (!wall || wall->entity == door.id || door.kind != Part::Kind::Door) {
        return false;
    }
    const SurveyWorld& level = bot.level();
    const Trace behind =
        level.sweepAgainst(door, level.fixedBody().query(level.shutPoseOf(door).undo(bot.state().position),
                                                         wall->plane.normal * level.airCell));
    return behind.hit && !behind.startSolid;
}

} // namespace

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
    window->isStalled = m_node.window && (m_node.window->isStalled || arrival.holdsUp());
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
    for (const Stir& stir : settling.stirs) {
        if (!stir.lasts) {
            window.timed.push_back(stir.part->id);
        }
    }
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
        // A round body on either side of a slanted door may be in one cell.
        if (const auto leaf = m_level.slantedLeaves.find(part->id);
            isAround && m_level.player().flies() && leaf != m_level.slantedLeaves.end()) {
            const Vec3 middle = m_level.shutPoseOf(*part).apply(part->drawn.center());
            add(glm::dot(arrival.edge.end - middle, leaf->second.normal) > 0 ? 1 : 0);
        }
        const bool mayBeSealedIn = isAround && !direct.empty() && m_bot.state().position == arrival.edge.end;
        if (isIn || (mayBeSealedIn && isInRecess(m_bot, *part))) {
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
            if (isInRecess(m_bot, *part)) {
                add(part->id);
            }
        }
        add(arrival.window->headway);
        // What killed the player here may have gone by when it is put back.
        if (arrival.edge.dies()) {
            add(arrival.window->ticksLeft / ticksPerSecond);
        }
        std::ranges::for_each(pendingLatchesOf(m_level, state.activity, *settling, *arrival.after), add);
        // The situation has taken in what is under way, which must not be imposed on the state a second time.
        arrival.context.insert(arrival.context.end(), settling->reads.begin(), settling->reads.end());
    }
    std::erase(arrival.context, Latches::noLatch);
    std::ranges::sort(arrival.context);
    arrival.context.erase(std::ranges::unique(arrival.context).begin(), arrival.context.end());
    reads.insert(reads.end(), arrival.context.begin(), arrival.context.end());
    for (const int latch : arrival.context) {
        add(latch);
        add((*arrival.after)[latch]);
    }
}

} // namespace brushwalk::surveying
