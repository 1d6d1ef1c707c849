#include "editor/survey/live/WorldChange.h"

#include "runtime/map/PatchSurface.h"

#include <algorithm>

namespace brushwalk::surveying {
namespace {

/// Calls `visit(id)` for each object that only one has, or that differs.
template <typename Object, typename Visit>
void forEachDifference(const Objects<Object>& before, const Objects<Object>& after, const Visit& visit)
{
    auto old = before.begin();
    for (const auto& [id, object] : after) {
        for (; old != before.end() && old->first < id; ++old) {
            visit(old->first);
        }
        const bool wasThere = old != before.end() && old->first == id;
        if (!wasThere || (old->second != object && *old->second != *object)) {
            visit(id);
        }
        old = wasThere ? std::next(old) : old;
    }
    std::for_each(old, before.end(), [&](const auto& gone) { visit(gone.first); });
}

/// The edited objects, with all that they hold.
std::set<Id> editedObjects(const Map& before, const Map& after)
{
    std::set<Id> ids;
    const auto note = [&](Id id) { ids.insert(id); };
    forEachDifference(before.brushes(), after.brushes(), note);
    forEachDifference(before.patches(), after.patches(), note);
    forEachDifference(before.entities(), after.entities(), [&](Id id) {
        note(id);
        before.forEachWithin(id, note);
        after.forEachWithin(id, note);
    });
    return ids;
}

Bounds spaceOf(const Map& map, Id id)
{
    if (const Patch* patch = map.patch(id)) {
        return PatchSurface(*patch).bounds;
    }
    Bounds bounds = map.boundsOf(id).value_or(Bounds::none());
    if (const Entity* entity = map.entity(id); entity != nullptr && entity->role() == Role::Actor) {
        bounds.include(actorBounds(*entity));
    }
    return bounds;
}

bool isInVolume(const Map& map, Id id)
{
    const Entity* const holder = map.entity(map.holderOf(id));
    return holder != nullptr && holder->role() == Role::Volume;
}

/// What a part does to others and needs of them, by their ids. It changes without an edit of the part itself.
std::vector<Id> wiringOf(const EntityGraph& entityGraph, const Part& part)
{
    std::vector<Id> wiring = part.inputs;
    const auto add = [&](int index) { wiring.push_back(entityGraph.parts()[index].id); };
    std::ranges::for_each(part.teammates, add);
    for (const Output& output : part.outputs) {
        wiring.push_back(noId);
        for (const auto& [action, target] : output.effects) {
            wiring.push_back(static_cast<Id>(action));
            add(target);
        }
    }
    for (const Condition& need : part.needs) {
        wiring.push_back(noId);
        std::ranges::for_each(need.flags, add);
    }
    return wiring;
}

/// Without what is told by the indices of other parts, or by brushes.
Part stripped(Part part)
{
    part.teammates.clear();
    part.volume.clear();
    part.team = 0;
    std::ranges::for_each(part.outputs, [](Output& output) { output.effects.clear(); });
    std::ranges::for_each(part.needs, [](Condition& need) { need.flags.clear(); });
    return part;
}

std::set<Id> changedParts(const SurveyWorld& before, const SurveyWorld& after, const std::set<Id>& edited)
{
    std::set<Id> touched = edited;
    for (const Id id : edited) {
        touched.insert({before.map.holderOf(id), after.map.holderOf(id)});
    }
    std::set<Id> changed;
    for (const Part& old : before.entityGraph().parts()) {
        if (after.entityGraph().partOf(old.id) == nullptr) {
            changed.insert(old.id);
        }
    }
    for (const Part& part : after.entityGraph().parts()) {
        const Part* const old = before.entityGraph().partOf(part.id);
        if (old == nullptr || touched.contains(part.id) || stripped(*old) != stripped(part) ||
            wiringOf(before.entityGraph(), *old) != wiringOf(after.entityGraph(), part) ||
            !after.latches.treatsAlike(part, before.latches, *old)) {
            changed.insert(part.id);
        }
    }
    return changed;
}

std::set<Id> upstreamOf(std::set<Id> parts, const std::array<const SurveyWorld*, 2>& levels)
{
    std::multimap<Id, Id> sources;
    for (const SurveyWorld* level : parts.empty() ? std::span<const SurveyWorld* const>() : levels) {
        const std::vector<Part>& all = level->entityGraph().parts();
        for (const Part& part : all) {
            std::ranges::for_each(part.teammates, [&](int mate) { sources.emplace(all[mate].id, part.id); });
            for (const Output& output : part.outputs) {
                std::ranges::for_each(output.effects, [&](const Output::Effect& effect) {
                    sources.emplace(all[effect.part].id, part.id);
                });
            }
        }
        for (const EntityGraph::Link& link : level->entityGraph().links()) {
            if (!link.connection) {
                sources.emplace(link.to, link.from);
            }
        }
    }
    for (std::vector open(parts.begin(), parts.end()); !open.empty();) {
        auto [source, end] = sources.equal_range(open.back());
        for (open.pop_back(); source != end; ++source) {
            if (parts.insert(source->second).second) {
                open.push_back(source->second);
            }
        }
    }
    return parts;
}

/// A checkpoint's value in a situation is its index.
std::vector<std::pair<int, Id>> checkpointsOf(const EntityGraph& entityGraph)
{
    std::vector<std::pair<int, Id>> checkpoints;
    for (const Part& part : entityGraph.parts()) {
        if (part.kind == Part::Kind::Checkpoint) {
            checkpoints.emplace_back(entityGraph.indexOf(part), part.id);
        }
    }
    return checkpoints;
}

bool playsAlike(const SurveyWorld& before, const SurveyWorld& after, const std::set<Id>& edited)
{
    const bool endsAlike =
        after.player().flies() ? before.bounds == after.bounds : before.bounds.min.y == after.bounds.min.y;
    const Entity* const worldspawn = after.map.worldspawn();
    return endsAlike && before.map.playerSettings() == after.map.playerSettings() && &before.game == &after.game &&
           (worldspawn == nullptr || !edited.contains(worldspawn->id)) &&
           before.entityGraph().keepsTime() == after.entityGraph().keepsTime() &&
           checkpointsOf(before.entityGraph()) == checkpointsOf(after.entityGraph());
}

} // namespace

std::optional<WorldChange> changeBetween(const SurveyWorld& before, const SurveyWorld& after)
{
    const std::set<Id> edited = editedObjects(before.map, after.map);
    if (!playsAlike(before, after, edited)) {
        return std::nullopt;
    }
    WorldChange change{.objects = edited, .parts = changedParts(before, after, edited)};
    change.upstream = upstreamOf(change.parts, {&before, &after});
    change.renumbersLandmarks =
        !std::ranges::equal(before.landmarks, after.landmarks, {}, &Landmark::entity, &Landmark::entity);
    for (int latch = 0; latch < after.latches.size(); ++latch) {
        change.latches.push_back(before.latches.isInUse(latch) != after.latches.isInUse(latch));
    }
    // The bot boards, uses and jumps onto a part from this far.
    const double notice = std::max(4 * after.cell, after.player().useReach);
    for (const SurveyWorld* level : {&before, &after}) {
        for (const Id id : edited) {
            change.shapes.push_back(spaceOf(level->map, id));
            if (level->map.entity(id) != nullptr || isInVolume(level->map, id)) {
                change.regions.push_back(change.shapes.back());
            }
        }
        for (const Id id : change.upstream) {
            const Part* const part = level->entityGraph().partOf(id);
            if (part == nullptr) {
                continue;
            }
            const bool isChanged = change.parts.contains(id);
            if (isChanged || part->answersPlayer()) {
                change.regions.push_back(part->range.grown(isChanged ? notice : 0));
            }
            for (const int latch : {level->latches.latchOf(*part), level->latches.countLatchOf(*part)}) {
                if (isChanged && latch != Latches::noLatch) {
                    change.latches[latch] = true;
                }
            }
            // A fixture that nothing names is part of the static world.
            change.shapes.push_back(isChanged && part->hasBody() ? part->drawn : Bounds::none());
        }
    }
    const auto corners = [](const Bounds& box) { return std::tuple(box.min.y, box.min.x, box.min.z, box.max.x); };
    std::array squares{before.clearings.squares(), after.clearings.squares()};
    std::ranges::for_each(squares, [&](std::vector<Bounds>& each) { std::ranges::sort(each, {}, corners); });
    std::ranges::set_symmetric_difference(squares[0], squares[1], std::back_inserter(change.regions), {}, corners,
                                          corners);
    std::erase_if(change.shapes, [](const Bounds& box) { return box.isNone(); });
    std::erase_if(change.regions, [](const Bounds& box) { return box.isNone(); });
    const auto isBrush = [&](Id id) { return before.map.brush(id) != nullptr || after.map.brush(id) != nullptr; };
    if (change.parts.empty() && std::ranges::all_of(edited, isBrush)) {
        for (const Id id : edited) {
            const auto former = before.map.brushes().find(id);
            change.formerBrushes[id] = former != before.map.brushes().end() ? former->second : nullptr;
        }
    }
    return change;
}

bool restores(const WorldChange& change, const Map& after, const Objects<Brush>& formerBrushes)
{
    const auto isBack = [&](const auto& entry) {
        const auto& [id, former] = entry;
        const Brush* const now = after.brush(id);
        return change.formerBrushes.contains(id) &&
               (former && now != nullptr ? *former == *now : !former && now == nullptr);
    };
    return !formerBrushes.empty() && formerBrushes.size() == change.formerBrushes.size() &&
           std::ranges::all_of(formerBrushes, isBack);
}

} // namespace brushwalk::surveying
