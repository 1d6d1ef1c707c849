#include "runtime/parts/PartSource.h"

#include "runtime/base/Text.h"
#include "runtime/parts/games/StockKeys.h"

#include <cmath>

namespace brushwalk {

std::vector<std::string> numberedTargetsOf(const GameProfile& game, const Entity& entity)
{
    if (!game.hasNumberedTargets) {
        return {};
    }
    std::vector<std::string> targets;
    for (const KeyValues::Entry& entry : entity.properties.entries()) {
        if (entry.key.starts_with("target") && entry.key != "target" && entry.key != "targetname") {
            targets.push_back(entity.properties.text(entry.key).value_or(""));
        }
    }
    return targets;
}

Names::Names(const Map& map) : m_game(&gameOf(map))
{
    for (const Entity* entity : inFileOrder(map.entities())) {
        if (map.isOmitted(*entity)) {
            continue;
        }
        if (const std::string name = targetNameIn(*m_game, *entity); !name.empty()) {
            m_entities[keyFor(name)].push_back(entity);
        }
        if (const std::optional<std::string> target = entity->properties.text("target"); target && !target->empty()) {
            m_targeted.insert(keyFor(*target));
        }
        for (const std::string& target : numberedTargetsOf(*m_game, *entity)) {
            m_targeted.insert(keyFor(target));
        }
        for (const Connection& connection : Properties(*entity).connections()) {
            if (connection.target.empty()) {
                continue;
            }
            m_connected.insert(keyFor(connection.target));
            if (connection.action == Action::Fire || connection.action == Action::Open) {
                m_targeted.insert(keyFor(connection.target));
            }
        }
    }
}

std::string Names::keyFor(const std::string& name) const
{
    return m_game->ignoresCaseOfNames ? lowerCase(name) : name;
}

std::span<const Entity* const> Names::all(const std::string& name) const
{
    const auto found = m_entities.find(keyFor(name));
    return found == m_entities.end() ? std::span<const Entity* const>() : found->second;
}

const Entity* Names::place(const std::string& name) const
{
    const std::span<const Entity* const> named = all(name);
    const auto found = std::ranges::find_if(named, [](const Entity* entity) { return entity->position.has_value(); });
    return found == named.end() ? nullptr : *found;
}

Part PartSource::begin(Part::Kind kind) const
{
    Part part{.id = entity.id, .kind = kind, .drawn = map.boundsOfMembers(entity.id)};
    if (entity.role() == Role::Actor) {
        part.drawn.include(actorBounds(entity));
    } else if (part.drawn.isNone()) {
        part.drawn.include(entity.origin());
    }
    part.track.pivot = part.drawn.center();
    for (const Id member : map.membersOf(entity.id)) {
        if (const Brush* brush = map.brush(member);
            !part.hasBody() && brush != nullptr && brush->shape.solid() != nullptr) {
            part.volume.emplace_back(brush->shape);
        }
    }
    return part;
}

int ticksIn(double seconds)
{
    constexpr double longest = 1e6;
    return seconds < 0 ? endless : static_cast<int>(std::lround(std::min(seconds, longest) * ticksPerSecond));
}

} // namespace brushwalk
