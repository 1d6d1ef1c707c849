#include "runtime/parts/EntityGraph.h"

#include "runtime/map/Lights.h"
#include "runtime/parts/PartSource.h"

namespace brushwalk {
namespace {

std::optional<Part> partFrom(const PartSource& source)
{
    const Entity& entity = source.entity;
    const auto lacksBrushes = [&] {
        const StockClass* const known = source.names.game().find(entity);
        return source.map.boundsOfMembers(entity.id).isNone() && (known == nullptr || known->stock != Stock::Timer);
    };
    if (source.map.isOmitted(entity) || entity.role() == Role::WorldPart ||
        (entity.role() == Role::Model && lacksBrushes())) {
        return std::nullopt;
    }
    for (const auto make : {ownPart, stockPart, connectedPart}) {
        if (std::optional<Part> part = make(source)) {
            addLock(entity, *part);
            return part;
        }
    }
    return std::nullopt;
}

bool needsClock(const Entity& entity, const Part& part)
{
    switch (entity.definition().behaviour) {
    case Behaviour::Item:
    case Behaviour::Flag:
    case Behaviour::Counter:
    case Behaviour::Relay:
    case Behaviour::Checkpoint:
        return false;
    case Behaviour::StockKey:
        return !part.target.empty() || !part.removes.empty();
    default:
        return part.kind != Part::Kind::Monster;
    }
}

/// Peels off the relays that no other relay fires, until only rings and what they fire are left.
void markRings(std::span<Part> parts)
{
    const auto forEachFiredRelay = [&](const Part& part, const auto& visit) {
        for (const Output& output : part.passesEach ? std::span(part.outputs) : std::span<const Output>()) {
            for (const auto& [action, target] : output.effects) {
                if (action == Action::Fire && parts[target].passesEach) {
                    visit(target);
                }
            }
        }
    };
    std::vector<int> sources(parts.size());
    for (const Part& part : parts) {
        forEachFiredRelay(part, [&](int target) { ++sources[target]; });
    }
    std::vector<int> peeled;
    for (int index = 0; index < std::ssize(parts); ++index) {
        if (sources[index] == 0) {
            peeled.push_back(index);
        }
    }
    while (!peeled.empty()) {
        const Part& next = parts[peeled.back()];
        peeled.pop_back();
        forEachFiredRelay(next, [&](int target) {
            if (--sources[target] == 0) {
                peeled.push_back(target);
            }
        });
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        parts[index].followsRing = sources[index] > 0;
    }
}

} // namespace

EntityGraph::EntityGraph(const Map& map)
{
    const Names names(map);
    for (const auto& [id, entity] : map.entities()) {
        if (std::optional<Part> part = partFrom({map, names, *entity})) {
            m_keepsTime = m_keepsTime || needsClock(*entity, *part);
            m_ids.push_back(id);
            m_parts.push_back(std::move(*part));
        }
    }
    joinStockDoors(map, names.game(), m_parts);

    std::map<int, std::vector<int>> teams;
    std::multimap<std::string_view, Id> items;
    for (const Part& part : m_parts) {
        teams[part.team].push_back(indexOf(part));
        if (part.givesItem()) {
            items.emplace(part.item.text(), part.id);
        }
    }
    for (Part& part : m_parts) {
        part.teammates = part.team > 0 ? teams[part.team] : std::vector{indexOf(part)};
        wireOutputs(map, names, part);
        wireNeeds(names, part, items);
    }
    for (const auto& [id, entity] : map.entities()) {
        const bool isInert = partOf(id) == nullptr && !map.isOmitted(*entity);
        for (const std::string& name : isInert ? scriptedBy(names.game(), *entity) : std::vector<std::string>()) {
            for (const int index : partsNamed(names, name)) {
                m_parts[index].isScripted = true;
            }
        }
    }
    markRings(m_parts);
    dropIdleMarks(m_parts);
    wireMasters(m_parts);
    placeMonsters(m_parts);
    chooseStandIns(m_parts);

    std::vector<BoundsTree::Leaf> ranges;
    for (Part& part : m_parts) {
        part.range = part.track.rangeOf(part.drawn);
        part.range.include(part.zone.value_or(part.range));
        ranges.push_back({indexOf(part), part.range});
        part.longestStep = part.track.longestStep(part.drawn);
        m_outputCount += part.outputs.size();
        for (const Output& output : part.outputs) {
            m_effectCount += output.effects.size();
        }
        if (part.followsNeeds()) {
            m_followers.push_back(indexOf(part));
        }
    }
    m_ranges = BoundsTree(ranges);
    m_liquids = Liquids(map, names.game());
}

std::vector<int> EntityGraph::partsNamed(const Names& names, const std::string& name) const
{
    std::vector<int> indices;
    for (const Entity* entity : names.all(name)) {
        if (const Part* part = partOf(entity->id)) {
            indices.push_back(indexOf(*part));
        }
    }
    return indices;
}

void EntityGraph::wireOutputs(const Map& map, const Names& names, Part& part)
{
    const auto addEffects = [&](Output& output, Action action, const std::string& name) {
        for (const int index : partsNamed(names, name)) {
            // A team that is fired once for each of its doors would toggle back.
            const Part& target = m_parts[index];
            const auto isTeammate = [&](const Output::Effect& other) {
                return other.action == Action::Fire && m_parts[other.part].team == target.team;
            };
            const bool isRepeat = target.team != 0 && std::ranges::any_of(output.effects, isTeammate);
            // Firing a monster only wakes it, and firing an imported key does nothing.
            const bool isIdle =
                (target.kind == Part::Kind::Monster || target.isUnique) && target.whenFired == Part::WhenFired::Acts;
            Action meant = action;
            if (action == Action::Fire && target.byState && part.sentState != Action::Fire) {
                meant = part.sentState == Action::Enable ? target.byState->first : target.byState->second;
            }
            if (action != Action::Fire || (!isRepeat && !isIdle)) {
                output.effects.push_back({meant, index});
            }
            if (meant == Action::Close) {
                m_parts[index].isClosable = true;
            }
        }
    };
    const auto addLinks = [&](const Connection& connection) {
        for (const Entity* entity : names.all(connection.target)) {
            m_links.push_back({part.id, entity->id, connection});
        }
    };
    const Entity& entity = *map.entity(part.id);
    const auto addLights = [&](Output& output, Action action, const std::string& name) {
        for (const Entity* named : switchesLights(action) ? names.all(name) : std::span<const Entity* const>()) {
            if (isSwitchableLight(map, *named)) {
                output.lights.push_back(named->id);
            }
        }
    };
    const auto noteMiss = [&](Output& output, const std::string& name) {
        if (output.effects.empty() && output.lights.empty() && !name.empty() &&
            entity.definition().form != Form::Imported) {
            output.miss = names.all(name).empty() ? Reaction::Misaddressed : Reaction::Unheard;
        }
    };
    std::vector<Connection> connections = Properties(entity).connections();
    connections.insert(connections.end(), part.implied.begin(), part.implied.end());
    part.outputs.resize(1 + connections.size());
    auto output = part.outputs.begin();
    output->delay = part.delay;
    addEffects(*output, Action::Remove, part.removes);
    addEffects(*output, part.toTargets, part.target);
    addLights(*output, part.toTargets, part.target);
    noteMiss(*output, part.target);
    addLinks({.target = entity.properties.text("target").value_or("")});
    addLinks({.target = part.removes, .action = Action::Remove});
    for (Connection& connection : connections) {
        addEffects(*++output, connection.action, connection.target);
        addLights(*output, connection.action, connection.target);
        noteMiss(*output, connection.target);
        addLinks(connection);
        output->delay = ticksIn(connection.delay);
        output->connection = std::move(connection);
    }
}

void EntityGraph::wireNeeds(const Names& names, Part& part, const std::multimap<std::string_view, Id>& items)
{
    for (Condition& need : part.needs) {
        need.flags = partsNamed(names, std::string(need.name.text()));
        std::erase_if(need.flags, [&](int index) { return m_parts[index].kind != Part::Kind::Flag; });
        for (const int flag : need.flags) {
            m_links.push_back({m_parts[flag].id, part.id});
        }
        for (auto [item, end] = items.equal_range(need.name.text()); item != end; ++item) {
            m_links.push_back({item->second, part.id});
        }
    }
}

const Part* EntityGraph::partOf(Id entity) const
{
    const auto found = std::ranges::lower_bound(m_ids, entity);
    return found != m_ids.end() && *found == entity ? &m_parts[found - m_ids.begin()] : nullptr;
}

void EntityGraph::findNear(const Bounds& region, std::vector<const Part*>& found) const
{
    found.clear();
    if (m_parts.empty()) {
        return;
    }
    m_ranges.sweep(BoxProbe(Vec3{0}, Vec3{0}, region), [&](std::int32_t index) {
        found.push_back(&m_parts[index]);
        return 1.0;
    });
    std::ranges::sort(found, std::less());
}

} // namespace brushwalk
