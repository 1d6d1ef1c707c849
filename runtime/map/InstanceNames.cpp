#include "runtime/map/InstanceNames.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Properties.h"

namespace brushwalk {

std::string namePrefixOf(const Entity& instance)
{
    return (instance.name.empty() ? "instance #" + std::to_string(instance.id) : instance.name) + "/";
}

InstanceNames::InstanceNames(const Map& prefab, const Entity& instance)
    : m_targets(Properties(instance).wiring()), m_needs(m_targets), m_all(m_targets)
{
    const std::string prefix = namePrefixOf(instance);
    std::vector<const Entity*> entities;
    std::set<std::string> needed;
    std::set<std::string> referred;
    for (const auto& [id, entity] : prefab.entities()) {
        if (entity->role() != Role::WorldPart && !prefab.isOmitted(*entity)) {
            entities.push_back(entity.get());
            for (const NameReference& reference : referencesOf(*entity)) {
                (reference.isNeed() ? needed : referred).insert(reference.name);
            }
        }
    }
    for (const Entity* entity : entities) {
        if (const std::string given = givenNameOf(*entity); !given.empty()) {
            const bool isOwn = needed.contains(given) || entity->definition().behaviour == Behaviour::Flag;
            m_needs.try_emplace(given, isOwn ? prefix + given : given);
        }
        if (const std::string name = entity->targetName(); !name.empty()) {
            m_targets.try_emplace(name, prefix + name);
        }
    }
    m_all.insert(m_needs.begin(), m_needs.end());
    m_all.insert(m_targets.begin(), m_targets.end());
    referred.merge(needed);
    for (const std::string& name : referred) {
        m_all.try_emplace(name, name);
    }
}

void InstanceNames::rename(Entity& entity) const
{
    const std::string given = givenNameOf(entity);
    if (!entity.name.empty()) {
        entity.name = m_targets.at(entity.name);
    } else if (const std::string name = entity.targetName(); !name.empty()) {
        entity.properties.setJson("targetname", toJson(m_targets.at(name)));
    }
    if (entity.definition().behaviour == Behaviour::Item && givenNameOf(entity) != m_needs.at(given)) {
        entity.properties.setJson("item", toJson(m_needs.at(given)));
    }
    redirect(entity, m_targets, m_needs);
}

} // namespace brushwalk
