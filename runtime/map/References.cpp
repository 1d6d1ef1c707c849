#include "runtime/map/References.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"

namespace brushwalk {
namespace {

/// Games have many such keys: `killtarget`, `target2`, `pathtarget`.
bool namesATarget(std::string_view key)
{
    return key.contains("target") && !key.starts_with("targetname");
}

std::optional<std::string> renamed(const std::string& name, const Renames& renames)
{
    if (const auto found = renames.find(name); found != renames.end()) {
        return found->second;
    }
    for (std::size_t end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
        if (const auto found = renames.find(name.substr(0, end + 1)); found != renames.end()) {
            return found->second + name.substr(end + 1);
        }
    }
    return std::nullopt;
}

/// Whether any was renamed.
template <typename Range, typename Name>
bool renameAll(Range& all, const Name& nameIn, const Renames& renames)
{
    bool any = false;
    for (auto& each : all) {
        if (const std::optional<std::string> name = renamed(std::invoke(nameIn, each), renames)) {
            std::invoke(nameIn, each) = *name;
            any = true;
        }
    }
    return any;
}

} // namespace

std::vector<NameReference> referencesOf(const Entity& entity)
{
    std::vector<NameReference> references;
    for (const KeyValues::Entry& entry : entity.properties.entries()) {
        if (namesATarget(entry.key)) {
            references.push_back({entry.key, entity.properties.text(entry.key).value_or("")});
        }
    }
    for (Connection& connection : Properties(entity).connections()) {
        references.push_back({"connections", std::move(connection.target)});
    }
    for (Need& need : Properties(entity).needs()) {
        references.push_back({"needs", std::move(need.name)});
    }
    for (const auto& [inner, outer] : Properties(entity).wiring()) {
        references.push_back({"wiring", outer});
    }
    std::erase_if(references, [](const NameReference& each) { return each.name.empty(); });
    return references;
}

std::string givenNameOf(const Entity& entity)
{
    const Behaviour behaviour = entity.definition().behaviour;
    return behaviour == Behaviour::Flag ? entity.targetName()
                                        : (behaviour == Behaviour::Item ? inventoryNameOf(entity) : "");
}

void redirectKey(Entity& entity, const std::string& key, const Renames& renames)
{
    if (key == "connections") {
        if (std::vector<Connection> all = Properties(entity).connections();
            renameAll(all, &Connection::target, renames)) {
            entity.properties.setJson(key, connectionsJson(all));
        }
    } else if (key == "needs") {
        if (std::vector<Need> all = Properties(entity).needs(); renameAll(all, &Need::name, renames)) {
            entity.properties.setJson(key, needsJson(all));
        }
    } else if (key == "wiring") {
        if (Renames all = Properties(entity).wiring(); renameAll(all, &Renames::value_type::second, renames)) {
            entity.properties.setJson(key, wiringJson(all));
        }
    } else if (namesATarget(key)) {
        if (const std::optional<std::string> name = renamed(entity.properties.text(key).value_or(""), renames)) {
            entity.properties.setJson(key, toJson(*name));
        }
        if (EarlierValues earlier = earlierValuesOf(entity);
            earlier.contains(key) && renameAll(earlier[key], std::identity(), renames)) {
            setEarlierValues(entity, earlier);
        }
    }
}

void redirect(Entity& entity, const Renames& targets, const Renames& needs)
{
    const KeyValues held = entity.properties;
    for (const KeyValues::Entry& entry : held.entries()) {
        if (entry.key == "wiring") {
            Renames either = targets;
            either.insert(needs.begin(), needs.end());
            redirectKey(entity, entry.key, either);
        } else {
            redirectKey(entity, entry.key, entry.key == "needs" ? needs : targets);
        }
    }
}

std::string nextFreeName(const std::string& name, const std::set<std::string>& taken)
{
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const std::string prefix = stem == name ? name + " " : stem;
    int number = 2;
    while (taken.contains(prefix + std::to_string(number))) {
        ++number;
    }
    return prefix + std::to_string(number);
}

} // namespace brushwalk
