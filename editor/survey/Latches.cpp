#include "editor/survey/Latches.h"

#include "runtime/base/Hasher.h"
#include "runtime/map/Properties.h"
#include "runtime/parts/Activations.h"

#include <numeric>
#include <utility>

namespace brushwalk::surveying {
namespace {

bool loops(const Part& runner)
{
    const double end = runner.track.duration();
    const Vec3 growth = runner.track.rangeOf(runner.drawn, end + 1, 3 * end + 9).size() - runner.drawn.size();
    return runner.track.spin != 0 || largestComponent(growth) > tolerance::skin;
}

std::vector<Bounds> hauntsOf(const Part& part, bool isPeriodic, double cell)
{
    const Track& track = part.track;
    if (part.swingsAway || track.spin != 0 ||
        (part.kind == Part::Kind::Runner && !isPeriodic && !track.hasStops() && (part.toggles || part.isClosable))) {
        return {track.rangeOf(part.drawn)};
    }
    std::vector<Bounds> haunts;
    for (std::size_t index = 0; index < track.keys().size(); ++index) {
        const double time = track.keys()[index].time;
        if (part.kind == Part::Kind::Runner && (isPeriodic || part.toggles || part.isClosable) && index > 0) {
            // The box around a long diagonal is mostly empty.
            const Track::Key& before = track.keys()[index - 1];
            const Vec3 way = glm::abs(track.keys()[index].offset - before.offset);
            const int pieces =
                std::clamp(static_cast<int>((way.x + way.y + way.z - largestComponent(way)) / cell), 1, 32);
            for (int piece = 0; piece < pieces; ++piece) {
                const double end = std::lerp(before.time, time, (piece + 1.0) / pieces);
                Bounds stretch = track.poseAt(end).apply(part.drawn);
                stretch.include(track.rangeOf(part.drawn,
                                              std::lerp(before.time, time, static_cast<double>(piece) / pieces),
                                              std::max(before.time, end - 1e-3)));
                haunts.push_back(stretch);
            }
        } else if (part.kind == Part::Kind::Runner || index == 0 || index + 1 == track.keys().size()) {
            haunts.push_back(track.poseAt(time).apply(part.drawn));
        }
    }
    return haunts;
}

/// Whether nothing that can be done again and again starts the runner.
bool staysStopped(const EntityGraph& entityGraph, const Part& runner)
{
    const auto restarts = [&](const EntityGraph::Link& link) {
        if (link.to != runner.id || !link.connection) {
            return false;
        }
        const Action action = link.connection->action;
        return (action == Action::Enable || (action <= Action::Open && (runner.toggles || runner.isClosable))) &&
               !link.connection->once && entityGraph.partOf(link.from)->wait != endless;
    };
    return std::ranges::none_of(entityGraph.links(), restarts);
}

/// It then matters for how long it stays open.
bool canBeLockedWhileOpen(const EntityGraph& entityGraph, const Part& door)
{
    return std::ranges::any_of(door.needs, &Condition::absent) ||
           std::ranges::any_of(entityGraph.links(), [&](const EntityGraph::Link& link) {
               return link.to == door.id && link.connection && link.connection->action == Action::Disable;
           });
}

/// The parts that have lasting states at all.
std::vector<bool> lastingParts(const EntityGraph& entityGraph)
{
    std::vector<bool> lasts;
    for (const Part& part : entityGraph.parts()) {
        const bool hasOnce = std::ranges::any_of(part.outputs, [](const Output& each) { return each.connection.once; });
        lasts.push_back(part.wait == endless || part.count > 1 || hasOnce || (part.isMover() && part.dormant) ||
                        part.kind == Part::Kind::Item || part.kind == Part::Kind::Monster ||
                        part.kind == Part::Kind::Flag || part.breaks || part.whenFired != Part::WhenFired::Acts ||
                        (part.kind == Part::Kind::Runner && (!part.needs.empty() || part.track.hasStops())));
    }
    for (const Part& part : entityGraph.parts()) {
        for (const Output& output : part.outputs) {
            for (const auto& [action, target] : output.effects) {
                lasts[target] = lasts[target] || action == Action::Enable || action == Action::Disable ||
                                action == Action::Remove || entityGraph.parts()[target].kind == Part::Kind::Runner;
            }
        }
    }
    return lasts;
}

} // namespace

Latches::Latches(const Map& map, const EntityGraph& entityGraph, double cell, const Latches* former)
    : m_graph(entityGraph), m_cell(cell), m_traits(entityGraph.parts().size())
{
    using enum Part::Kind;
    const std::vector<Part>& parts = entityGraph.parts();
    const std::vector<Activations> scripted = activationsOf(parts, [](const Part& part) { return part.isScripted; });
    double settling = ticksPerSecond;
    for (const Part& part : parts) {
        Traits& traits = m_traits[entityGraph.indexOf(part)];
        const Vec3 size = part.drawn.size();
        const bool isShortButton =
            part.firesWhenOpen && largestComponent(part.track.rangeOf(part.drawn).size() - size) <= cell / 2;
        traits.isPhysical =
            (part.hasBody() && !isShortButton) || part.kind == Teleporter || part.kind == Push || part.kind == Kill;
        traits.isCheat = part.useStandsIn && scripted[entityGraph.indexOf(part)].times == 0;
        traits.isPeriodic = part.kind == Runner && !part.track.hasStops() && loops(part);
        traits.stops = traits.isPeriodic && staysStopped(entityGraph, part) ? 32 : 8;
        traits.haunts = hauntsOf(part, traits.isPeriodic, cell);
        const bool opensAtWill =
            part.zone || (part.use == Part::Use::WithinReach && !traits.isCheat && !map.player().flies());
        traits.mayOblige = part.kind == Door && opensAtWill && !part.needsRider && !part.firesWhenOpen &&
                           !part.spends && part.wait != endless && !part.hasEffects() &&
                           std::min(size.x, size.z) <= cell && !canBeLockedWhileOpen(entityGraph, part);
        settling += 4 + std::max(part.wait, 0) + 2 * part.track.duration() +
                    std::ranges::max(part.outputs, {}, &Output::delay).delay;
    }
    constexpr double longest = 2 * 3600 * ticksPerSecond;
    m_longestSettling = static_cast<int>(std::min(settling, longest));
    traceWiring();
    if (former != nullptr) {
        m_numbers = former->m_numbers;
        m_latches.assign(m_numbers.size(), {.isInUse = false});
    }
    addLatches(relevantParts(map), lastingParts(entityGraph));
}

int Latches::place(const std::string& name, Latch latch)
{
    const int number = m_numbers.try_emplace(name, size()).first->second;
    m_latches.resize(m_numbers.size());
    m_latches[number] = std::move(latch);
    return number;
}

bool Latches::treatsAlike(const Part& part, const Latches& former, const Part& was) const
{
    // What leads to a part is changed itself where that has changed.
    Traits traits = traitsOf(part);
    traits.upstream = former.traitsOf(was).upstream;
    return traits == former.traitsOf(was);
}

void Latches::traceWiring()
{
    std::multimap<Id, Id> sources;
    for (const EntityGraph::Link& link : m_graph.links()) {
        sources.emplace(link.to, link.from);
    }
    for (const Part& part : m_graph.parts()) {
        std::set<Id>& upstream = m_traits[m_graph.indexOf(part)].upstream;
        for (std::vector<Id> open{part.id}; isPhysical(part) && !open.empty();) {
            const Part& next = *m_graph.partOf(open.back());
            open.pop_back();
            if (upstream.insert(next.id).second) {
                std::ranges::transform(next.teammates, std::back_inserter(open),
                                       [&](int mate) { return m_graph.parts()[mate].id; });
                for (auto [source, end] = sources.equal_range(next.id); source != end; ++source) {
                    open.push_back(source->second);
                }
            }
        }
    }
}

std::vector<bool> Latches::relevantParts(const Map& map) const
{
    const std::vector<Part>& parts = m_graph.parts();
    std::vector<bool> relevant;
    for (const Part& part : parts) {
        const Entity& entity = *map.entity(part.id);
        relevant.push_back(isPhysical(part) || part.kind == Part::Kind::Goal || part.kind == Part::Kind::Checkpoint ||
                           (entity.definition().behaviour == Behaviour::Item && Properties(entity).isOn("required")));
    }
    for (bool grew = true; std::exchange(grew, false);) {
        const auto include = [&](int part) {
            grew = grew || !relevant[part];
            relevant[part] = true;
        };
        for (const Part& part : parts) {
            for (const Output& output : part.outputs) {
                if (std::ranges::any_of(output.effects,
                                        [&](const Output::Effect& effect) { return relevant[effect.part]; })) {
                    include(m_graph.indexOf(part));
                }
            }
            // What spends an item may take it from something that matters.
            if (part.spends) {
                include(m_graph.indexOf(part));
            }
        }
        for (const EntityGraph::Link& link : m_graph.links()) {
            if (!link.connection && relevant[m_graph.indexOf(*m_graph.partOf(link.to))]) {
                include(m_graph.indexOf(*m_graph.partOf(link.from)));
            }
        }
    }
    return relevant;
}

/// Sets of situations stay small when latches that depend on each other are neighbours, so they follow the wiring.
void Latches::addLatches(const std::vector<bool>& relevant, const std::vector<bool>& lasts)
{
    const std::vector<Part>& parts = m_graph.parts();
    const Activity atStart = Activity::atStart(m_graph);
    std::vector<std::vector<int>> neighbours(parts.size());
    for (const EntityGraph::Link& link : m_graph.links()) {
        if (const Part* to = m_graph.partOf(link.to)) {
            const int from = m_graph.indexOf(*m_graph.partOf(link.from));
            neighbours[from].push_back(m_graph.indexOf(*to));
            neighbours[m_graph.indexOf(*to)].push_back(from);
        }
    }
    std::map<std::string_view, int> itemLatches;
    std::vector<bool> visited(parts.size());
    std::vector<int> open(parts.size());
    std::iota(open.rbegin(), open.rend(), 0);
    while (!open.empty()) {
        const int index = open.back();
        open.pop_back();
        if (visited[index] || !relevant[index]) {
            continue;
        }
        visited[index] = true;
        m_traits[index].isRelevant = true;
        const Part& part = parts[index];
        if (part.givesItem() && !itemLatches.contains(part.item.text())) {
            itemLatches[part.item.text()] = place("item " + std::string(part.item.text()), {.item = part.item});
        }
        if (part.kind == Part::Kind::Checkpoint) {
            m_checkpointLatch = place("checkpoint", {});
        }
        if (lasts[index]) {
            m_traits[index].latch =
                place("part " + std::to_string(part.id), {.part = &part, .initial = hashOf(part, atStart)});
        }
        if (part.count > 1) {
            m_traits[index].countLatch = place("count " + std::to_string(part.id),
                                               {.counter = &part, .thresholds = {static_cast<LatchValue>(part.count)}});
        }
        open.insert(open.end(), neighbours[index].rbegin(), neighbours[index].rend());
        open.insert(open.end(), part.teammates.begin(), part.teammates.end());
    }
    for (const Part& part : parts) {
        Traits& traits = m_traits[m_graph.indexOf(part)];
        const auto latchOfItem = [&](const ItemName& name, int threshold) {
            const auto found = itemLatches.find(name.text());
            if (found != itemLatches.end() && threshold > 0) {
                m_latches[found->second].thresholds.insert(threshold);
            }
            return found != itemLatches.end() ? found->second : noLatch;
        };
        traits.direct = {part.kind == Part::Kind::Checkpoint ? m_checkpointLatch : traits.countLatch,
                         part.isUnique ? latchOfItem(part.item, 1) : noLatch};
        std::ranges::for_each(part.teammates, [&](int mate) { traits.direct.push_back(m_traits[mate].latch); });
        std::erase(traits.direct, noLatch);
        for (const Condition& need :
             relevant[m_graph.indexOf(part)] ? std::span(part.needs) : std::span<const Condition>()) {
            std::vector<int>& latches = traits.needed.emplace_back(1, latchOfItem(need.name, need.count));
            std::ranges::for_each(need.flags, [&](int flag) { latches.push_back(m_traits[flag].latch); });
        }
    }
}

void Latches::read(const Part& part, const Activity& activity, std::vector<int>& reads) const
{
    const Traits& traits = traitsOf(part);
    reads.insert(reads.end(), traits.direct.begin(), traits.direct.end());
    const std::optional<int> unmet = traits.needed.empty() ? std::nullopt : activity.unmetNeed(m_graph, part);
    for (const std::vector<int>& latches : unmet ? std::span(traits.needed).subspan(*unmet, 1) : traits.needed) {
        reads.insert(reads.end(), latches.begin(), latches.end());
    }
}

void Latches::read(const LogicStep& step, const Activity& after, std::vector<int>& reads) const
{
    const Part& part = *m_graph.partOf(step.target);
    read(part, after, reads);
    // Its needs may have changed since it looked at them.
    const std::vector<std::vector<int>>& needed = traitsOf(part).needed;
    for (int need = 0; need < std::ssize(needed); ++need) {
        const bool wasUnlocked = step.reaction == Reaction::Acted && step.action <= Action::Open &&
                                 (step.source == noId || part.locksFirings());
        if (wasUnlocked || (step.reaction == Reaction::Locked && step.detail == need)) {
            reads.insert(reads.end(), needed[need].begin(), needed[need].end());
        }
    }
}

Clause Latches::clauseFor(int latch, const Situation& before, const Situation& after) const
{
    constexpr LatchValue countless = 1U << 24;
    const Latch& own = m_latches[latch];
    const Clause exact{latch, before[latch], after[latch]};
    const auto [least, most] = std::minmax(exact.before, exact.after);
    const auto next = own.thresholds.upper_bound(least);
    const LatchValue top = next != own.thresholds.end() ? *next - 1 : countless;
    const bool fills = own.counter != nullptr && before[latchOf(*own.counter)] != after[latchOf(*own.counter)];
    if (own.part != nullptr || latch == m_checkpointLatch || most > top || fills) {
        return exact;
    }
    const LatchValue below = least - (next != own.thresholds.begin() ? *std::prev(next) : 0);
    return {latch, exact.before - below, exact.after - below, below + top - most};
}

bool Latches::obliges(const Part& part, const Activity& activity) const
{
    return traitsOf(part).mayOblige && activity.isOn(part) && !activity.isRemoved(part) &&
           !activity.unmetNeed(m_graph, part);
}

Latches::Lasting Latches::lastingOf(const Part& part, const Activity& activity)
{
    Lasting lasting{activity.stateOf(part), activity.isOn(part)};
    PartState& state = lasting.state;
    if (part.kind == Part::Kind::Runner) {
        state.clock = activity.timeOf(part);
        state.mirrored = false;
    } else if (state.phase != PartState::Phase::Removed && state.timer != endless) {
        state = {.id = part.id, .count = part.isMaster ? state.count : 0};
    }
    for (auto each = std::ranges::lower_bound(activity.spent, std::pair(part.id, 0));
         each != activity.spent.end() && each->first == part.id; ++each) {
        lasting.spentOutputs.push_back(each->second);
    }
    return lasting;
}

std::uint64_t Latches::hashOf(const Part& part, const Activity& activity) const
{
    const auto [state, on, spent] = lastingOf(part, activity);
    auto hash = static_cast<std::uint64_t>(state.phase);
    const auto add = [&](std::int64_t value) {
        hash = (hash * 31 + static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    };
    std::ranges::for_each(std::array<std::int64_t, 3>{state.mirrored ? 1 : 0, state.timer, on ? 1 : 0}, add);
    std::ranges::for_each(spent, add);
    if (part.isMaster) {
        add(state.count);
    }
    if (part.kind == Part::Kind::Runner && state.phase == PartState::Phase::Halted) {
        // A platform that can be stopped anywhere counts as stopped in one of a few places. A corner tells its turn
        // too.
        const Vec3 way = part.track.rangeOf(part.drawn).size() - part.drawn.size();
        const int places = stopsOf(part) / 2;
        const double grain = part.track.hasStops() ? 1 : std::max(4 * m_cell, largestComponent(way)) / places;
        const Vec3 place = glm::round((part.track.poseAt(state.clock).apply(part.drawn.max) - part.drawn.max) / grain);
        std::ranges::for_each(std::array{place.x, place.y, place.z}, [&](double each) { add(std::llround(each)); });
    }
    return hash;
}

Situation Latches::situationOf(const Activity& activity) const
{
    Situation situation;
    situation.reserve(m_latches.size());
    for (const auto& [part, item, counter, thresholds, initial, isInUse] : m_latches) {
        if (!isInUse) {
            situation.push_back(0);
        } else if (part != nullptr) {
            const std::uint64_t hash = hashOf(*part, activity);
            const bool isTouched =
                part->kind == Part::Kind::Goal ? activity.stateOf(*part).timer == endless : activity.isRemoved(*part);
            situation.push_back(hash == initial ? 0 : (static_cast<LatchValue>(hash) & ~3U) | (isTouched ? 3U : 1U));
        } else if (counter != nullptr) {
            situation.push_back(activity.stateOf(*counter).count);
        } else if (std::ssize(situation) != m_checkpointLatch) {
            situation.push_back(activity.inventory.countOf(item.text()));
        } else {
            const Part* const checkpoint = m_graph.partOf(activity.checkpoint);
            situation.push_back(checkpoint != nullptr ? m_graph.indexOf(*checkpoint) + 1 : 0);
        }
    }
    return situation;
}

void Latches::setPlain(Activity& activity, int latch, LatchValue value) const
{
    if (latch == m_checkpointLatch) {
        activity.checkpoint = value == 0 ? noId : m_graph.parts()[value - 1].id;
    } else if (const Part* counter = m_latches[latch].counter) {
        PartState state = activity.stateOf(*counter);
        state.count = static_cast<int>(value);
        activity.store(*counter, state);
    } else {
        activity.inventory.setCount(m_latches[latch].item, static_cast<int>(value));
    }
}

LatchExamples::LatchExamples(const Latches& latches, const Activity& atStart) : m_latches(&latches)
{
    for (int latch = 0; latch < latches.size(); ++latch) {
        remember({{latch, 1, 0}}, atStart);
    }
}

void LatchExamples::adopt(const LatchExamples& former, const std::vector<bool>& isChanged)
{
    std::ranges::copy_if(former.m_examples, std::inserter(m_examples, m_examples.end()),
                         [&](const auto& example) { return !isChanged[example.first.first]; });
}

void LatchExamples::remember(const Rule& rule, const Activity& settled)
{
    for (const Clause& clause : rule) {
        if (const Part* part = m_latches->partOf(clause.latch);
            part != nullptr && clause.sets() && !m_examples.contains({clause.latch, clause.after})) {
            m_examples.emplace(std::pair(clause.latch, clause.after), Latches::lastingOf(*part, settled));
        }
    }
}

std::map<LatchValue, PartState> LatchExamples::statesOf(int latch) const
{
    std::map<LatchValue, PartState> states;
    for (auto each = m_examples.lower_bound({latch, 0}); each != m_examples.lower_bound({latch + 1, 0}); ++each) {
        states.emplace(each->first.second, each->second.state);
    }
    return states;
}

void LatchExamples::impose(Activity& activity, const Situation& from, const Situation& to) const
{
    for (int latch = 0; latch < m_latches->size(); ++latch) {
        if (from[latch] == to[latch]) {
            continue;
        }
        const Part* const part = m_latches->partOf(latch);
        if (part == nullptr) {
            m_latches->setPlain(activity, latch, to[latch]);
            continue;
        }
        auto [state, on, spent] = m_examples.at({latch, to[latch]});
        if (part->kind == Part::Kind::Runner && state.phase == PartState::Phase::Usual) {
            state.clock -= static_cast<double>(activity.tick);
        }
        state.count = part->isMaster ? state.count : activity.stateOf(*part).count;
        activity.store(*part, state);
        activity.setOn(*part, on);
        std::erase_if(activity.spent, [&](const auto& each) { return each.first == part->id; });
        std::ranges::transform(spent, std::back_inserter(activity.spent),
                               [&](int output) { return std::pair(part->id, output); });
        std::ranges::sort(activity.spent);
    }
}

} // namespace brushwalk::surveying
