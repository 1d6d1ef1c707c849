#include "editor/survey/live/TaskCache.h"

#include "runtime/base/Hasher.h"

#include <algorithm>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace brushwalk::surveying {
namespace {

constexpr double blockSize = 512;

/// Around all the parts and volumes that the Scout and the body can have noticed.
Bounds regionOf(const SurveyWorld& level, const Node& node, Bounds reach)
{
    const Player& player = level.player();
    const bool stands = node.key.stance == Stance::Standing;
    const double around = stands ? 0.5 * level.cell + level.runUp() : level.cell + 2 * level.wideCell();
    reach.include(node.position);
    reach.include(node.position + worldUp * (player.flies() ? 0 : player.ledgeHeight()));
    const double step = std::max({around, player.stepHeight, player.waterExitHeight}) + 1;
    return Bounds{reach.min + player.box().min, reach.max + player.box().max}.grown(Vec3{around, step, around});
}

std::uint64_t circumstancesOf(const CachedTask& cached, const Node& node, bool fromStart)
{
    Hasher hasher;
    if (node.heading != Vec3{0}) {
        hasher.add(node.heading);
    }
    if (cached.dies) {
        hasher.addAll(fromStart, node.spawn, node.state->start.position);
    }
    return hasher.value();
}

/// Whether what is under way in the two has about as long to go.
bool areInStep(const SurveyWorld& level, const State& one, const State& other)
{
    const auto isAlike = [](const Stir& a, const Stir& b) {
        return a.part == b.part && 20 * std::abs(a.ticks - b.ticks) <= std::min(a.ticks, b.ticks);
    };
    const Settling first = settle(level, one.activity);
    const Settling second = settle(level, other.activity);
    return std::ranges::equal(first.stirs, second.stirs, isAlike) &&
           std::ranges::equal(first.late, second.late, isAlike);
}

/// Whether tasks that still hold lead to its state, from one that lasts or has been reached.
bool isOnItsWay(const CachedNode* cached)
{
    for (; cached->window && cached->node == noNode; cached = cached->maker.from) {
        const auto isMaker = [&](const std::shared_ptr<CachedTask>& task) {
            return task->serial == cached->maker.serial && task->suspendedBy == 0;
        };
        if (cached->maker.from == nullptr || std::ranges::none_of(cached->maker.from->tasks, isMaker)) {
            return false;
        }
    }
    return cached->state != nullptr;
}

bool isAtOrBehindEdit(const CachedNode& cached)
{
    return cached.isBehindEdit ||
           std::ranges::any_of(cached.tasks, [](const auto& task) { return task->suspendedBy != 0; });
}

bool isBlank(const CachedNode* cached)
{
    return cached != nullptr && !cached->state && cached->shelved.empty();
}

void unlinkFromBlanks(CachedNode& cached)
{
    std::erase_if(cached.tasks, [](const std::shared_ptr<CachedTask>& task) {
        return std::ranges::any_of(task->steps, isBlank, &CachedTask::Step::to) ||
               std::ranges::any_of(task->spared, isBlank);
    });
    cached.maker = isBlank(cached.maker.from) ? Maker() : cached.maker;
    std::ranges::for_each(cached.shelved, unlinkFromBlanks);
}

template <typename Item>
void prefetch(std::span<const Item> items)
{
    constexpr std::size_t cacheLine = 64;
    const std::span<const std::byte> bytes = std::as_bytes(items);
    for (std::size_t offset = 0; offset < bytes.size(); offset += cacheLine) {
        __builtin_prefetch(&bytes[offset]);
    }
}

} // namespace

void TaskCache::follow(const SurveyWorld& after, const WorldChange& change, const Features::Changes& features,
                       const RuleTable& rules)
{
    const EditHistory::Turn turn = m_history.note(change, after.map);
    m_edit = turn.own;
    Invalidation invalidation(after, change, features, rules, turn);
    std::size_t blanks = 0;
    for (auto& [key, cached] : m_nodes) {
        if (cached.state && m_surveysEnded - cached.lastReached > EditHistory::length) {
            cached = {key};
        }
        invalidation.apply(cached);
        blanks += isBlank(&cached) ? 1 : 0;
    }
    if (4 * blanks > m_nodes.size()) {
        eraseBlanks();
    }
    m_serialsBefore = m_serials;
    m_byNode.clear();
    m_blocks.clear();
    m_blockNumbers.clear();
    m_blockOfNode.clear();
}

void TaskCache::eraseBlanks()
{
    for (auto& [key, cached] : m_nodes) {
        unlinkFromBlanks(cached);
    }
    [[maybe_unused]] const std::size_t erased =
        std::erase_if(m_nodes, [](const auto& entry) { return isBlank(&entry.second); });
#ifdef __GLIBC__
    // Small pieces are not given back to the system unasked.
    if (erased > 50'000) {
        malloc_trim(0);
    }
#endif
}

void TaskCache::adopt(const SurveyWorld& level, Node& node, CachedNode* cached, const Placement& start,
                      const LatchExamples& examples, int index)
{
    const bool isRecalled = cached != nullptr;
    cached = isRecalled ? cached : &m_nodes[node.key];
    // A spawn's state is where the proofs begin, and a window's tells how much time is left.
    const auto isOtherwise = [&] {
        return node.parent == noNode
                   ? *cached->state != *node.state
                   : node.window && *cached->state != *node.state && !areInStep(level, *cached->state, *node.state);
    };
    if (!isRecalled && (!cached->state || isOtherwise())) {
        std::vector<CachedNode> shelved = std::exchange(cached->shelved, {});
        if (cached->state && m_edit != 0) {
            shelved.push_back(std::move(*cached));
            shelved.back().suspendedBy = m_edit;
        }
        *cached = {.key = node.key,
                   .state = node.state,
                   .situation = node.situation,
                   .context = node.context,
                   .window = node.window,
                   .shelved = std::move(shelved)};
    }
    if ((cached->situation != node.situation && *cached->situation != *node.situation) ||
        cached->state->start != start) {
        State state = *cached->state;
        examples.impose(state.activity, *cached->situation, *node.situation);
        state.start = start;
        cached->state = std::make_shared<const State>(std::move(state));
    }
    cached->situation = node.situation;
    cached->maker = node.parent != noNode ? m_entering : Maker();
    cached->isBehindEdit = !isRecalled && node.parent != noNode && isAtOrBehindEdit(*m_entering.from);
    cached->lastReached = m_surveysEnded;
    cached->node = index;
    node.position = cached->state->position;
    node.state = cached->state;
    node.context = cached->context;
    node.window = cached->window;
    m_byNode.push_back(cached);

    const Vec3 corner = glm::floor(node.position / blockSize);
    const auto [block, isNew] = m_blockNumbers.try_emplace({corner}, static_cast<int>(m_blocks.size()));
    if (isNew) {
        m_blocks.push_back({{corner * blockSize, (corner + 1.0) * blockSize}});
    }
    m_blockOfNode.push_back(block->second);
}

void TaskCache::beginWave(std::span<const Task> tasks)
{
    std::ranges::for_each(m_blocks, [](Block& block) { block.edgesKnown = block.edges; });
    // Looking a task up waits for memory at each pointer. Asked for a whole wave at a time, those waits overlap.
    const auto forEachCached = [&](const auto& visit) {
        for (const Task& task : tasks) {
            std::ranges::for_each(m_byNode[task.departure.node]->tasks, [&](const auto& cached) { visit(*cached); });
        }
    };
    std::ranges::for_each(tasks,
                          [&](const Task& task) { __builtin_prefetch(m_byNode[task.departure.node]->tasks.data()); });
    forEachCached([](const CachedTask& cached) { prefetch(std::span(&cached, 1)); });
    forEachCached([](const CachedTask& cached) { prefetch(std::span(cached.steps)); });
}

bool TaskCache::knowsNoMoreWays(const CachedTask& cached) const
{
    if (!cached.edgesKnown) {
        return true;
    }
    // An edit elsewhere changes the order of exploring, and so a few edges everywhere.
    const std::int64_t leeway = cached.serial > m_serialsBefore ? 0 : *cached.edgesKnown / 50;
    return edgesKnownIn(cached.region) <= *cached.edgesKnown + leeway;
}

std::int64_t TaskCache::edgesKnownIn(const Bounds& region) const
{
    std::int64_t edges = 0;
    for (const Block& block : m_blocks) {
        edges += block.bounds.meets(region) ? block.edgesKnown : 0;
    }
    return edges;
}

std::shared_ptr<const CachedTask> TaskCache::find(const Task& task, const Briefing& briefing, bool fromStart) const
{
    const Graph& graph = briefing.graph;
    const auto isStillSpared = [&](const CachedNode* spared) {
        return spared->node != noNode && (task.kind != Task::Kind::SearchHard || !briefing.safe[spared->node]);
    };
    const std::uint64_t signature = task.signature();
    const auto holds = [&](const CachedTask::Step& step) {
        return (step.to == nullptr || step.to->state) &&
               (step.edge.rule == 0 || holdsIn(graph.rules()[step.edge.rule], *task.departure.situation));
    };
    for (const std::shared_ptr<CachedTask>& cached : m_byNode[task.departure.node]->tasks) {
        if (cached->signature == signature && cached->suspendedBy == 0 && std::ranges::all_of(cached->steps, holds) &&
            std::ranges::all_of(cached->spared, isStillSpared) &&
            cached->circumstances == circumstancesOf(*cached, graph[task.departure.node], fromStart) &&
            knowsNoMoreWays(*cached)) {
            cached->idle = 0;
            return cached;
        }
    }
    return nullptr;
}

std::optional<Expansion> TaskCache::recall(const CachedTask& cached, const Task& task, const RuleTable& rules) const
{
    const auto isMistimed = [&](const CachedTask::Step& step) {
        return step.to != nullptr && step.to->node == noNode && step.hasWindow &&
               step.to->maker.serial != cached.serial && (task.kind == Task::Kind::Errand || !isOnItsWay(step.to));
    };
    if (std::ranges::any_of(cached.steps, isMistimed)) {
        return std::nullopt;
    }
    static const auto anyWindow = std::make_shared<const Window>();
    Expansion expansion{.witnesses = cached.witnesses,
                        .blocked = cached.blocked,
                        .dropped = cached.dropped,
                        .touchesGoal = cached.touchesGoal};
    std::ranges::for_each(expansion.witnesses, [&](Witness& witness) { witness.node = task.departure.node; });
    expansion.arrivals.reserve(cached.steps.size());
    const SharedSituation& before = task.departure.situation;
    for (const CachedTask::Step& step : cached.steps) {
        Arrival& arrival = expansion.arrivals.emplace_back();
        arrival.edge = step.edge;
        arrival.edge.to = step.to != nullptr ? step.to->node : noNode;
        arrival.leadsSomewhere = step.leadsSomewhere;
        arrival.before = before;
        const Rule& rule = rules[step.edge.rule];
        arrival.after = setsAny(rule) ? std::make_shared<const Situation>(situationAfter(rule, *before)) : before;
        arrival.heading = step.heading;
        arrival.cached = step.to;
        arrival.window = step.hasWindow ? anyWindow : nullptr;
        arrival.isRestless = step.isRestless;
        if (step.logic) {
            arrival.worked = step.logic->worked;
            arrival.stoppedBy = step.logic->stoppedBy;
            arrival.stalled = step.logic->stalled;
            arrival.overflown = step.logic->overflown;
            arrival.causes = step.logic->causes;
            arrival.stirs = step.logic->stirs;
        }
    }
    return expansion;
}

CachedNode* TaskCache::awaitedBy(const Arrival& arrival, const Task& task, const SurveyWorld& level, const Graph& graph)
{
    if (!arrival.window || !arrival.leadsSomewhere || arrival.edge.to != noNode || task.kind == Task::Kind::Errand) {
        return nullptr;
    }
    if (CachedNode* const cached = arrival.cached) {
        return cached->node == noNode && cached->maker.serial != m_entering.serial ? cached : nullptr;
    }
    const State& state = *arrival.state;
    const auto known =
        m_nodes.find(graph.resolved(level, arrival.key, state.position, state.activity, arrival.window.get()));
    CachedNode* const cached = known != m_nodes.end() ? &known->second : nullptr;
    if (cached == nullptr || cached->node != noNode || cached->maker.from == m_entering.from || !isOnItsWay(cached)) {
        return nullptr;
    }
    // The time that an edit saves by a new way has to be handed on.
    const auto ledThere = [&](const std::shared_ptr<CachedTask>& former) {
        return std::ranges::count(former->steps, cached, &CachedTask::Step::to) > 0;
    };
    const bool isShortcut = cached->window->isLaterThan(*arrival.window) && isAtOrBehindEdit(*m_entering.from) &&
                            std::ranges::none_of(m_entering.from->tasks, ledThere);
    return isShortcut ? nullptr : cached;
}

void TaskCache::stopAwaiting(CachedNode& cached)
{
    for (CachedNode* each = &cached; each != nullptr && each->window && each->node == noNode;) {
        each = std::exchange(each->maker, {}).from;
    }
}

void TaskCache::store(const Task& task, const Expansion& expansion, const SurveyWorld& level, Graph& graph,
                      bool fromStart)
{
    const Node& node = graph[task.departure.node];
    auto cached = std::make_shared<CachedTask>(CachedTask{.signature = task.signature(),
                                                          .serial = m_entering.serial,
                                                          .region = regionOf(level, node, expansion.reach),
                                                          .perchesSought = expansion.perchesSought,
                                                          .mouthsSought = expansion.mouthsSought,
                                                          .footprint = expansion.footprint,
                                                          .witnesses = expansion.witnesses,
                                                          .blocked = expansion.blocked,
                                                          .dropped = expansion.dropped,
                                                          .touchesGoal = expansion.touchesGoal});
    cached->steps.reserve(expansion.arrivals.size());
    for (const Arrival& arrival : expansion.arrivals) {
        CachedTask::Step& step = cached->steps.emplace_back(CachedTask::Step{
            arrival.edge, arrival.heading, arrival.edge.to != noNode ? m_byNode[arrival.edge.to] : nullptr,
            arrival.leadsSomewhere, arrival.window != nullptr, arrival.isRestless});
        step.edge.rule = graph.rules().numberOf(arrival.rule);
        cached->dies = cached->dies || arrival.edge.dies();
        if (!arrival.worked.empty() || !arrival.stoppedBy.empty() || !arrival.stalled.empty() ||
            !arrival.overflown.empty() || !arrival.stirs.empty()) {
            step.logic = std::make_unique<CachedTask::Logic>(CachedTask::Logic{
                arrival.worked, arrival.stoppedBy, arrival.stalled, arrival.overflown, arrival.causes, arrival.stirs});
        }
    }
    std::ranges::transform(expansion.spared, std::back_inserter(cached->spared),
                           [&](int known) { return m_byNode[known]; });
    if (task.kind == Task::Kind::Errand && (expansion.arrivals.empty() || !expansion.arrivals.front().leadsSomewhere)) {
        cached->edgesKnown = edgesKnownIn(cached->region);
    }
    cached->circumstances = circumstancesOf(*cached, node, fromStart);
    std::vector<std::shared_ptr<CachedTask>>& tasks = m_byNode[task.departure.node]->tasks;
    std::erase_if(tasks, [&](const std::shared_ptr<CachedTask>& former) { return former->serial == cached->serial; });
    tasks.insert(tasks.begin(), std::move(cached));
    m_byNode[task.departure.node]->exposure.reset();
}

} // namespace brushwalk::surveying
