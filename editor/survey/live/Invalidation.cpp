#include "editor/survey/live/Invalidation.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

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

Bounds bodyOf(const SurveyWorld& level, const CachedNode& cached)
{
    return level.player().box().moved(cached.state->position).grown(cached.key.isWide ? level.wideCell() : 1);
}

/// False if it points at parts, which are new in each version of the level.
bool expose(const SurveyWorld& level, const CachedNode& cached, Exposure& exposure)
{
    if (cached.window) {
        return false;
    }
    const auto stirs = [](const CachedTask::Step& step) { return step.logic && !step.logic->stirs.empty(); };
    const auto include = [&](const Bounds& box) { exposure.extent.include(box); };
    include(cached.state ? bodyOf(level, cached) : Bounds::none());
    exposure.awaited |= cached.suspendedBy;
    for (const std::shared_ptr<CachedTask>& task : cached.tasks) {
        if (std::ranges::any_of(task->steps, stirs)) {
            return false;
        }
        exposure.awaited |= task->suspendedBy;
        std::ranges::for_each(std::array{task->region, task->perchesSought, task->mouthsSought}, include);
        std::ranges::for_each(task->footprint, include);
    }
    return std::ranges::all_of(cached.shelved,
                               [&](const CachedNode& earlier) { return expose(level, earlier, exposure); });
}

} // namespace

EditHistory::Turn EditHistory::note(const WorldChange& change, const Map& after)
{
    Turn turn;
    if (change.formerBrushes.empty()) {
        return turn;
    }
    for (int edit = 0; edit < length; ++edit) {
        if (restores(change, after, m_formerBrushes.at(edit))) {
            turn.undone |= EditSet{1} << edit;
            m_formerBrushes.at(edit).clear();
        }
    }
    turn.own = EditSet{1} << m_next;
    turn.forgotten = turn.own & ~turn.undone;
    m_formerBrushes.at(m_next) = change.formerBrushes;
    m_next = (m_next + 1) % length;
    return turn;
}

Invalidation::Invalidation(const SurveyWorld& after, const WorldChange& change, const Features::Changes& features,
                           const RuleTable& rules, EditHistory::Turn turn)
    : m_level(after), m_change(change), m_turn(turn), m_shapes(change.shapes), m_regions(change.regions),
      m_mouths(BoxIndex::ofPoints(features.mouths, std::identity())),
      m_perches(BoxIndex::ofPoints(features.perches, std::identity()))
{
    m_all.include(boundsAround(features.mouths));
    m_all.include(boundsAround(features.perches));
    for (const std::vector<Bounds>* boxes : {&change.shapes, &change.regions}) {
        std::ranges::for_each(*boxes, [this](const Bounds& box) { m_all.include(box); });
    }
    for (int rule = 0; rule < rules.size(); ++rule) {
        m_isStale.push_back(
            std::ranges::any_of(rules[rule], [&](int latch) { return change.latches[latch]; }, &Clause::latch));
    }
}

void Invalidation::apply(CachedNode& cached)
{
    cached.node = noNode;
    if (cached.exposure && m_change.isOfBrushesAlone() && !m_all.meets(cached.exposure->extent) &&
        (cached.exposure->awaited & (m_turn.undone | m_turn.forgotten)) == 0) {
        return;
    }
    std::vector<CachedNode> shelved;
    for (CachedNode& earlier : std::exchange(cached.shelved, {})) {
        if (follow(earlier)) {
            shelved.push_back(std::move(earlier));
        }
    }
    if (cached.state && !follow(cached)) {
        cached = {cached.key};
    } else if (cached.suspendedBy != 0) {
        shelved.push_back(std::exchange(cached, {cached.key}));
    }
    if (const auto back = std::ranges::find(shelved, EditSet{0}, &CachedNode::suspendedBy); back != shelved.end()) {
        cached = std::move(*back);
        shelved.erase(back);
    }
    cached.shelved = std::move(shelved);
    Exposure exposure;
    cached.exposure = expose(m_level, cached, exposure) ? std::optional(exposure) : std::nullopt;
}

bool Invalidation::suspend(EditSet& suspendedBy, bool isTouched) const
{
    if ((suspendedBy & m_turn.forgotten) != 0) {
        return false;
    }
    if ((suspendedBy & m_turn.undone) != 0) {
        suspendedBy &= ~m_turn.undone;
        return true;
    }
    suspendedBy |= isTouched ? m_turn.own : 0;
    return !isTouched || m_turn.own != 0;
}

bool Invalidation::follow(CachedNode& cached)
{
    const Bounds body = bodyOf(m_level, cached);
    if (std::ranges::any_of(cached.context, [&](int latch) { return m_change.latches[latch]; }) ||
        (cached.window && isUnderWay(cached, m_change)) ||
        !suspend(cached.suspendedBy, m_shapes.meets(body) || m_regions.meets(body))) {
        return false;
    }
    std::erase_if(cached.tasks, [&](const std::shared_ptr<CachedTask>& task) { return !follow(*task); });
    if (cached.window) {
        Window window = *cached.window;
        std::ranges::for_each(window.parts, [&](const Part*& part) { part = m_level.entityGraph().partOf(part->id); });
        std::erase_if(window.timed, [&](Id part) { return m_change.parts.contains(part); });
        cached.window = std::make_shared<const Window>(std::move(window));
    }
    if (!m_change.parts.empty()) {
        resetChangedParts(cached);
    }
    return true;
}

bool Invalidation::follow(CachedTask& task) const
{
    const auto hasStaleRule = [&](const CachedTask::Step& step) { return m_isStale[step.edge.rule]; };
    return ++task.idle <= EditHistory::length && (!m_change.renumbersLandmarks || task.witnesses.empty()) &&
           (m_change.parts.empty() || std::ranges::none_of(task.steps, hasStaleRule)) &&
           rebind(task, m_level, m_change) && suspend(task.suspendedBy, isTouched(task));
}

bool Invalidation::isTouched(const CachedTask& task) const
{
    return m_regions.meets(task.region) || (task.edgesKnown && m_shapes.meets(task.region)) ||
           m_perches.meets(task.perchesSought) || m_mouths.meets(task.mouthsSought) ||
           std::ranges::any_of(task.footprint, [&](const Bounds& box) { return m_shapes.meets(box); });
}

void Invalidation::resetChangedParts(CachedNode& cached)
{
    State state = *cached.state;
    reset(state.activity, m_level, m_change);
    cached.state = std::make_shared<const State>(std::move(state));
    SharedSituation& kept = m_situations[cached.situation];
    if (!kept) {
        Situation situation = *cached.situation;
        situation.resize(m_level.latches.size());
        for (int latch = 0; latch < m_level.latches.size(); ++latch) {
            situation[latch] = m_change.latches[latch] ? 0 : situation[latch];
        }
        kept = std::make_shared<const Situation>(std::move(situation));
    }
    cached.situation = kept;
}

} // namespace brushwalk::surveying
