#include "editor/survey/live/TaskCache.h"

#include "runtime/base/Hasher.h"

#include <algorithm>

namespace brushwalk::surveying {
namespace {

constexpr double blockSize = 512;

/// Around all that the Scout and the body can have looked at.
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

bool isUnderWay(const CachedNode& cached, const WorldChange& change)
{
    const auto isChanged = [&](Id part) { return change.upstream.contains(part); };
    return isChanged(cached.window->errand) || std::ranges::any_of(cached.window->causes, isChanged) ||
           std::ranges::any_of(cached.window->parts, isChanged, &Part::id) ||
           std::ranges::any_of(cached.state->activity.firings, isChanged, &Activity::Firing::source);
}

/// Puts the changed parts and latches as they are when play begins.
void reset(Activity& activity, const SurveyWorld& level, const WorldChange& change)
{
    const auto isChanged = [&](Id part) { return change.parts.contains(part); };
    std::erase_if(activity.parts, [&](const PartState& each) { return isChanged(each.id); });
    std::erase_if(activity.firings, [&](const Activity::Firing& each) { return isChanged(each.source); });
    std::erase_if(activity.spent, [&](const std::pair<Id, int>& each) { return isChanged(each.first); });
    std::erase_if(activity.contacts, [&](const Activity::Contact& each) { return isChanged(each.part); });
    std::erase_if(activity.switched, isChanged);
    for (const Id id : change.parts) {
        if (const Part* part = level.entityGraph().partOf(id)) {
            activity.store(*part, PartState::atStart(*part));
        }
    }
    for (int latch = 0; latch < level.latches.size(); ++latch) {
        if (change.latches[latch] && level.latches.isInUse(latch) && level.latches.partOf(latch) == nullptr) {
            level.latches.setPlain(activity, latch, 0);
        }
    }
}

/// Points the stirs at the parts of another version of the level. False if one has changed.
bool rebind(CachedTask& cached, const SurveyWorld& level, const WorldChange& change)
{
    for (const CachedTask::Step& step : cached.steps) {
        if (!step.logic) {
            continue;
        }
        const auto isChanged = [&](Id part) { return change.parts.contains(part); };
        if (std::ranges::any_of(step.logic->stirs, isChanged, [](const Stir& stir) { return stir.part->id; }) ||
            std::ranges::any_of(step.logic->causes, isChanged)) {
            return false;
        }
        for (Stir& stir : step.logic->stirs) {
            stir.part = level.entityGraph().partOf(stir.part->id);
        }
    }
    return true;
}

} // namespace

void TaskCache::follow(const SurveyWorld& after, const WorldChange& change, const RuleTable& rules)
{
    const BoxIndex edited(change.regions);
    const auto isChanged = [&](int latch) { return change.latches[latch]; };
    std::vector<bool> isStale;
    isStale.reserve(rules.size());
    for (int rule = 0; rule < rules.size(); ++rule) {
        isStale.push_back(std::ranges::any_of(rules[rule], isChanged, &Clause::latch));
    }
    const auto isUntrue = [&](const std::shared_ptr<CachedTask>& cached) {
        const auto hasStaleRule = [&](const CachedTask::Step& step) { return isStale[step.edge.rule]; };
        return edited.meets(cached->region) || (change.renumbersLandmarks && !cached->witnesses.empty()) ||
               (!change.parts.empty() && std::ranges::any_of(cached->steps, hasStaleRule)) ||
               !rebind(*cached, after, change);
    };
    std::map<SharedSituation, SharedSituation> situations;
    for (auto& [key, cached] : m_nodes) {
        cached.node = noNode;
        if (!cached.state) {
            continue;
        }
        const Bounds body = after.player().box().moved(cached.state->position);
        if (edited.meets(body.grown(key.isWide ? after.wideCell() : 1)) ||
            std::ranges::any_of(cached.context, isChanged) || (cached.window && isUnderWay(cached, change))) {
            cached = {key};
            continue;
        }
        std::erase_if(cached.tasks, isUntrue);
        if (cached.window) {
            Window window = *cached.window;
            std::ranges::for_each(window.parts,
                                  [&](const Part*& part) { part = after.entityGraph().partOf(part->id); });
            cached.window = std::make_shared<const Window>(std::move(window));
        }
        if (!change.parts.empty()) {
            State state = *cached.state;
            reset(state.activity, after, change);
            cached.state = std::make_shared<const State>(std::move(state));
            SharedSituation& kept = situations[cached.situation];
            if (!kept) {
                Situation situation = *cached.situation;
                situation.resize(after.latches.size());
                for (int latch = 0; latch < after.latches.size(); ++latch) {
                    situation[latch] = isChanged(latch) ? 0 : situation[latch];
                }
                kept = std::make_shared<const Situation>(std::move(situation));
            }
            cached.situation = kept;
        }
    }
    m_byNode.clear();
    m_blocks.clear();
    m_blockNumbers.clear();
    m_blockOfNode.clear();
}

void TaskCache::adopt(Node& node, CachedNode* cached, const Placement& start, const LatchExamples& examples, int index)
{
    const bool isRecalled = cached != nullptr;
    cached = isRecalled ? cached : &m_nodes[node.key];
    // A window's state tells how much time is left, and a spawn's is where the proofs begin.
    const bool isExact = node.window || node.parent == noNode;
    if (!isRecalled && (!cached->state || (isExact && *cached->state != *node.state))) {
        *cached = {node.key, node.state, node.situation, node.context, node.window, node.heading};
    }
    if (cached->heading != node.heading) {
        cached->heading = node.heading;
        cached->tasks.clear();
    }
    if (*cached->situation != *node.situation || cached->state->start != start) {
        State state = *cached->state;
        examples.impose(state.activity, *cached->situation, *node.situation);
        state.start = start;
        cached->state = std::make_shared<const State>(std::move(state));
    }
    cached->situation = node.situation;
    cached->maker = m_entering;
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

std::uint64_t TaskCache::circumstancesOf(const CachedTask& cached, const Node& node, bool fromStart) const
{
    if (!cached.dies && !cached.seeksWay) {
        return 0;
    }
    Hasher hasher;
    if (cached.dies) {
        hasher.addAll(fromStart, node.spawn, node.state->start.position);
    }
    std::int64_t edges = 0;
    for (const Block& block : cached.seeksWay ? std::span(m_blocks) : std::span<const Block>()) {
        edges += block.bounds.meets(cached.region) ? block.edges : 0;
    }
    hasher.add(edges);
    return hasher.value();
}

std::shared_ptr<const CachedTask> TaskCache::find(const Task& task, const Graph& graph, bool fromStart) const
{
    const std::uint64_t signature = task.signature();
    const auto holds = [&](const CachedTask::Step& step) {
        return (step.to == nullptr || step.to->state) &&
               (step.edge.rule == 0 || holdsIn(graph.rules()[step.edge.rule], *task.departure.situation));
    };
    for (const std::shared_ptr<CachedTask>& cached : m_byNode[task.departure.node]->tasks) {
        if (cached->signature == signature && std::ranges::all_of(cached->steps, holds) &&
            std::ranges::count(cached->spared, noNode, &CachedNode::node) == 0 &&
            cached->circumstances == circumstancesOf(*cached, graph[task.departure.node], fromStart)) {
            return cached;
        }
    }
    return nullptr;
}

std::optional<Expansion> TaskCache::recall(const CachedTask& cached, const Task& task, const RuleTable& rules)
{
    const auto isMistimed = [&](const CachedTask::Step& step) {
        return step.to != nullptr && step.to->node == noNode && step.hasWindow && step.to->maker != cached.serial;
    };
    if (std::ranges::any_of(cached.steps, isMistimed)) {
        return std::nullopt;
    }
    static const auto anyWindow = std::make_shared<const Window>();
    m_entering = cached.serial;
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
            arrival.causes = step.logic->causes;
            arrival.stirs = step.logic->stirs;
        }
    }
    return expansion;
}

void TaskCache::store(const Task& task, const Expansion& expansion, const SurveyWorld& level, Graph& graph,
                      bool fromStart)
{
    const Node& node = graph[task.departure.node];
    auto cached = std::make_shared<CachedTask>(CachedTask{.signature = task.signature(),
                                                          .serial = m_entering,
                                                          .region = regionOf(level, node, expansion.reach),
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
            !arrival.stirs.empty()) {
            step.logic = std::make_unique<CachedTask::Logic>(
                CachedTask::Logic{arrival.worked, arrival.stoppedBy, arrival.stalled, arrival.causes, arrival.stirs});
        }
    }
    std::ranges::transform(expansion.spared, std::back_inserter(cached->spared),
                           [&](int known) { return m_byNode[known]; });
    cached->seeksWay =
        task.kind == Task::Kind::Errand && (expansion.arrivals.empty() || !expansion.arrivals.front().leadsSomewhere);
    cached->circumstances = circumstancesOf(*cached, node, fromStart);
    std::vector<std::shared_ptr<CachedTask>>& tasks = m_byNode[task.departure.node]->tasks;
    tasks.insert(tasks.begin(), std::move(cached));
}

} // namespace brushwalk::surveying
