#include "editor/analysis/InstanceChecks.h"

#include "editor/formats/merge/MapMerge.h"
#include "runtime/base/Text.h"
#include "runtime/map/InstanceNames.h"
#include "runtime/map/Instances.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {
namespace {

/// The names in the level that are meant for this copy alone.
std::set<std::string> ownNamesOf(const Map& map, const Entity& instance)
{
    std::set<std::string> names;
    for (const Id id : map.derivedOf(instance.id)) {
        if (const Entity* entity = map.entity(id)) {
            names.insert({entity->targetName(), givenNameOf(*entity)});
        }
    }
    std::erase_if(names,
                  [prefix = namePrefixOf(instance)](const std::string& name) { return !name.starts_with(prefix); });
    return names;
}

QuickFix renaming(const Map& map, Entity instance)
{
    std::set<std::string> taken;
    for (const auto& [id, entity] : map.entities()) {
        taken.insert(entity->name);
    }
    instance.name = nextFreeName(instance.name, taken);
    QuickFix fix{"Name It " + inQuotes(instance.name)};
    fix.change.put(std::move(instance));
    return fix;
}

std::vector<MapProblem> sharedNames(const Map& map)
{
    std::vector<MapProblem> problems;
    std::map<std::string, Id> bearers;
    for (const auto& [id, entity] : map.entities()) {
        if (!entity->isInstance() || map.isOmitted(*entity)) {
            continue;
        }
        for (const std::string& name : ownNamesOf(map, *entity)) {
            const auto [first, isNew] = bearers.try_emplace(name, id);
            if (!isNew && (problems.empty() || problems.back().id != id)) {
                problems.push_back({CheckKind::SharedName,
                                    labelOf(*entity) + " shares " + inQuotes(name) + " with instance " +
                                        std::to_string(first->second) + ", so their keys and wiring work on both",
                                    id, entity->position, renaming(map, *entity), true});
            }
        }
    }
    return problems;
}

/// An instance leaves out its file's layers, and the entities of the instances in it.
std::vector<MapProblem> problemsLeftIn(const Map& prefab)
{
    std::vector<MapProblem> problems = sharedNames(prefab);
    for (const auto& [id, entity] : prefab.entities()) {
        if (holdsMergeConflicts(*entity)) {
            problems.push_back({CheckKind::MergeConflict, labelOf(*entity) + " " + std::string(unresolvedMerge)});
        }
    }
    return problems;
}

} // namespace

std::vector<MapProblem> instanceProblems(const Map& map)
{
    std::vector<MapProblem> problems = sharedNames(map);
    SourceCache sources(nullptr);
    std::set<std::string> seen;
    for (const auto& [id, entity] : map.entities()) {
        if (!entity->isInstance() || !entity->expansion || map.isOmitted(*entity)) {
            continue;
        }
        for (const std::string& file : entity->expansion->files) {
            for (const MapProblem& inner :
                 seen.insert(file).second ? problemsLeftIn(sources.prefabAt(file)->map) : std::vector<MapProblem>()) {
                const std::string where = std::filesystem::path(file).filename().string() + " of " + labelOf(*entity);
                problems.push_back({inner.kind, "in " + where + ", " + inner.message, id, entity->position});
            }
        }
    }
    return problems;
}

} // namespace brushwalk
