#include "runtime/parts/EntityGraph.h"

#include "runtime/parts/PartSource.h"

namespace brushwalk {
namespace {

std::optional<Part> partFrom(const PartSource& source)
{
    const Entity& entity = source.entity;
    if (source.map.isOmitted(entity) || entity.role() == Role::WorldPart ||
        (entity.role() == Role::Model && source.map.boundsOfMembers(entity.id).isNone())) {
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

} // namespace

EntityGraph::EntityGraph(const Map& map)
{
    const Names names(map);
    for (const auto& [id, entity] : map.entities()) {
        if (std::optional<Part> part = partFrom({map, names, *entity})) {
            m_keepsTime = m_keepsTime || needsClock(*entity, *part);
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
            const bool isWall = target.kind == Part::Kind::Fixture && target.whenFired == Part::WhenFired::Toggles;
            if (action != Action::Fire || (!isRepeat && !isIdle)) {
                output.effects.push_back({action == Action::Fire && isWall ? part.toWalls : action, index});
            }
            if (action == Action::Close) {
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
    const auto noteMiss = [&](Output& output, const std::string& name) {
        if (output.effects.empty() && !name.empty() && entity.definition().form != Form::Imported) {
            output.miss = names.all(name).empty() ? Reaction::Misaddressed : Reaction::Unheard;
        }
    };
    std::vector<Connection> connections = Properties(entity).connections();
    connections.insert(connections.end(), part.implied.begin(), part.implied.end());
    part.outputs.resize(1 + connections.size());
    auto output = part.outputs.begin();
    output->delay = part.delay;
    addEffects(*output, Action::Remove, part.removes);
    addEffects(*output, Action::Fire, part.target);
    noteMiss(*output, part.target);
    addLinks({.target = entity.properties.text("target").value_or("")});
    addLinks({.target = part.removes, .action = Action::Remove});
    for (Connection& connection : connections) {
        addEffects(*++output, connection.action, connection.target);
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
    const auto found = std::ranges::lower_bound(m_parts, entity, {}, &Part::id);
    return found != m_parts.end() && found->id == entity ? &*found : nullptr;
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
