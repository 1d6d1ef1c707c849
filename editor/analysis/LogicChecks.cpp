#include "editor/analysis/LogicChecks.h"

#include "editor/analysis/Rings.h"
#include "runtime/base/Text.h"
#include "runtime/map/Lights.h"
#include "runtime/map/References.h"
#include "runtime/parts/Activations.h"
#include "runtime/parts/PartSource.h"
#include "runtime/parts/games/StockKeys.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {
namespace {

/// A part that needs a flag counts only once something else can set that flag.
std::vector<Activations> possibleActivations(std::span<const Part> parts)
{
    std::vector<Activations> known(parts.size());
    const auto waitsInVain = [&](const Condition& need) {
        const auto isGiver = [&](const Part& each) { return each.item == need.name; };
        return !need.absent && !need.flags.empty() && std::ranges::none_of(need.flags, [&](int flag) {
            return parts[flag].startsOn || known[flag].times > 0;
        }) && std::ranges::none_of(parts, isGiver);
    };
    for (;;) {
        std::vector<Activations> next = activationsOf(parts, [&](const Part& part) {
            return (part.answersPlayer() || part.isScripted || part.followsNeeds()) &&
                   std::ranges::none_of(part.needs, waitsInVain);
        });
        if (std::ranges::equal(next, known, {}, &Activations::times, &Activations::times)) {
            return next;
        }
        known = std::move(next);
    }
}

class LogicChecker {
public:
    LogicChecker(const Map& map, const EntityGraph& entityGraph)
        : m_map(map), m_graph(entityGraph), m_names(map), m_activations(possibleActivations(entityGraph.parts()))
    {
        for (const Part& part : entityGraph.parts()) {
            if (part.givesItem()) {
                ++m_itemCounts[part.item.text()];
            }
            for (const Output& output :
                 activationsAt(part).times > 0 ? std::span(part.outputs) : std::span<const Output>()) {
                for (const auto& [action, target] : output.effects) {
                    m_received.emplace(target, action);
                }
            }
        }
    }

    std::vector<LogicFault> run() &&
    {
        m_faults = invalidValues(m_map);
        for (const auto& [id, entity] : m_map.entities()) {
            if (!m_map.isOmitted(*entity)) {
                checkConnections(*entity);
            }
        }
        for (const Part& part : m_graph.parts()) {
            checkNeeds(part);
            checkCounter(part);
            const bool wakes = part.whenFired != Part::WhenFired::Acts && receives(part, Action::Fire);
            if (const std::string_view key = StockKeys(m_names.game(), *m_map.entity(part.id)).missingKey();
                !key.empty()) {
                m_faults.push_back(
                    {CheckKind::LooseWiring, part.id, "has no " + inQuotes(key) + ", so its game removes it"});
            } else if (!part.startsOn && part.kind != Part::Kind::Flag && part.kind != Part::Kind::Monster &&
                       !receives(part, Action::Enable) && !wakes) {
                m_faults.push_back({CheckKind::LooseWiring, part.id, "starts disabled, and nothing enables it"});
            }
        }
        for (const std::vector<Id>& ring : endlessRings(m_graph)) {
            std::vector<std::string> labels;
            std::ranges::transform(ring, std::back_inserter(labels), [&](Id id) { return labelOf(*m_map.entity(id)); });
            m_faults.push_back(
                {CheckKind::EndlessRing, ring.front(), "is in a ring that fires for ever: " + joined(labels, ", ")});
        }
        return std::move(m_faults);
    }

private:
    const Activations& activationsAt(const Part& part) const { return m_activations[m_graph.indexOf(part)]; }
    bool receives(const Part& part, Action action) const
    {
        return m_received.contains({m_graph.indexOf(part), action});
    }

    /// Has the reference lead to the nearest name that `nameIn` gives for an entity in play, if one is near.
    std::optional<QuickFix> respelling(const Entity& entity, const NameReference& wrong,
                                       std::string (*nameIn)(const Entity&)) const
    {
        std::vector<std::string> names;
        for (const auto& [id, other] : m_map.entities()) {
            if (!m_map.isOmitted(*other) && !other->isContainer() && !nameIn(*other).empty()) {
                names.push_back(nameIn(*other));
            }
        }
        const std::string meant(nearestName(wrong.name, std::vector<std::string_view>(names.begin(), names.end())));
        if (meant.empty()) {
            return std::nullopt;
        }
        Entity fixed = entity;
        redirectKey(fixed, wrong.key, {{wrong.name, meant}});
        QuickFix fix{"Make It " + inQuotes(meant)};
        fix.change.put(std::move(fixed));
        return fix;
    }

    void checkConnections(const Entity& entity)
    {
        const Part* const source = m_graph.partOf(entity.id);
        for (const Connection& connection : Properties(entity).connections()) {
            const std::span<const Entity* const> targets = m_names.all(connection.target);
            const auto takesIt = [&](const Entity* target) {
                const Part* const part = m_graph.partOf(target->id);
                return (part != nullptr && part->takes(connection.action)) ||
                       (isSwitchableLight(m_map, *target) && switchesLights(connection.action));
            };
            const auto add = [&](const std::string& what) {
                m_faults.push_back({CheckKind::LooseWiring, entity.id, what});
            };
            if (connection.target.empty()) {
                m_faults.push_back({CheckKind::MissingTarget, entity.id, "has a connection without a target"});
            } else if (targets.empty()) {
                m_faults.push_back(
                    {CheckKind::MissingTarget, entity.id,
                     "has a connection to " + inQuotes(connection.target) + ", but nothing in play has that name",
                     respelling(entity, {"connections", connection.target},
                                [](const Entity& each) { return each.targetName(); })});
            } else if (source == nullptr || !source->gives(connection.on) ||
                       (entity.role() == Role::Spawn && activationsAt(*source).times == 0)) {
                add("has a connection on " + inQuotes(nameOf(connection.on)) + ", which never happens to it");
            } else if (std::ranges::none_of(targets, takesIt)) {
                add("has a connection that does " + inQuotes(nameOf(connection.action)) + ", which means nothing to " +
                    labelOf(*targets.front()));
            }
        }
    }

    /// Empty for a need that may hold.
    std::string whyNever(const Condition& need) const
    {
        const std::string name = inQuotes(need.name.text());
        const auto found = m_itemCounts.find(need.name.text());
        const int items = found != m_itemCounts.end() ? found->second : 0;
        if (items == 0 && need.flags.empty()) {
            return "needs " + (need.absent ? inQuotes("!" + std::string(need.name.text())) : name) +
                   ", but no item or flag in play has that name";
        }
        const auto canBeOn = [&](int index) {
            const Part& flag = m_graph.parts()[index];
            return flag.startsOn || activationsAt(flag).times > 0;
        };
        const auto canBeOff = [&](int index) {
            const Part& flag = m_graph.parts()[index];
            return !flag.startsOn || receives(flag, Action::Clear) || receives(flag, Action::Remove);
        };
        if (need.absent) {
            return std::ranges::all_of(need.flags, canBeOff)
                       ? ""
                       : "needs the flag " + name + " to be off, but nothing clears it";
        }
        if (items >= need.count || std::ranges::any_of(need.flags, canBeOn)) {
            return {};
        }
        return items == 0 ? "needs the flag " + name + ", but nothing sets it"
                          : "needs " + std::to_string(need.count) + " of " + name + ", but the level has only " +
                                std::to_string(items);
    }

    void checkNeeds(const Part& part)
    {
        for (const Condition& need : part.needs) {
            const auto isOpposite = [&](const Condition& other) { return other.name == need.name && !other.absent; };
            const std::string why = need.absent && std::ranges::any_of(part.needs, isOpposite)
                                        ? "needs " + inQuotes(need.name.text()) + " both present and absent"
                                        : whyNever(need);
            const bool isUnknown = need.flags.empty() && !m_itemCounts.contains(need.name.text());
            if (const Entity& entity = *m_map.entity(part.id); !why.empty()) {
                m_faults.push_back({CheckKind::UnmetNeed, part.id, why,
                                    isUnknown && entity.properties.contains("needs")
                                        ? respelling(entity, {"needs", std::string(need.name.text())}, givenNameOf)
                                        : std::nullopt});
            }
        }
    }

    void checkCounter(const Part& part)
    {
        const Entity& entity = *m_map.entity(part.id);
        const bool isImported = StockKeys(m_names.game(), entity).is(Stock::Counter);
        if ((entity.definition().behaviour != Behaviour::Counter && !isImported) || activationsAt(part).times > 0) {
            return;
        }
        // An imported counter may be meant for another skill.
        const auto isLeftOutSource = [&](const auto& entry) {
            return m_map.isOmitted(*entry.second) && entry.second->properties.text("target") == entity.targetName();
        };
        if (isImported && std::ranges::any_of(m_map.entities(), isLeftOutSource)) {
            return;
        }
        const int firings = activationsAt(part).firings;
        m_faults.push_back({CheckKind::UnfilledCounter, part.id,
                            "counts to " + std::to_string(part.count) +
                                (firings == 0 ? ", but nothing fires it"
                                              : ", but can be fired only " +
                                                    (firings == 1 ? "once" : std::to_string(firings) + " times"))});
    }

    const Map& m_map;
    const EntityGraph& m_graph;
    Names m_names;
    std::vector<Activations> m_activations;
    std::map<std::string_view, int> m_itemCounts;
    /// A part's index, with an action that something which can act does to it.
    std::set<std::pair<int, Action>> m_received;
    std::vector<LogicFault> m_faults;
};

} // namespace

std::vector<LogicFault> invalidValues(const Map& map)
{
    std::vector<LogicFault> faults;
    for (const auto& [id, entity] : map.entities()) {
        const EntityClass& definition = entity->definition();
        if (map.isOmitted(*entity)) {
            continue;
        }
        if (givenNameOf(*entity).starts_with('!')) {
            faults.push_back(
                {CheckKind::InvalidValue, id, R"(has a name that begins with "!", which a need takes to mean absent)"});
        }
        std::vector<std::string_view> names{connectionsKey().name};
        for (const PropertyKey& key : definition.keys) {
            if (key.isLogic) {
                names.push_back(key.name);
            }
        }
        for (const auto& [key, json] : entity->properties.entries()) {
            // An imported entity's text is its game's own.
            if (definition.form == Form::Imported && (key != connectionsKey().name || json.starts_with('"'))) {
                continue;
            }
            const PropertyKey* const known = definition.key(key);
            if (std::ranges::count(names, key) > 0 || (known != nullptr && !known->isLookOnly)) {
                if (const Result<Entity> sound = withProperty(*entity, key, json); !sound) {
                    faults.push_back({CheckKind::InvalidValue, id,
                                      "has an invalid value, and plays without it: " + sound.error().what});
                }
            } else if (key == "needs" && json.starts_with('[')) {
                faults.push_back({CheckKind::InvalidValue, id, R"(has "needs", which its class does not take)"});
            } else if (known == nullptr && !nearestName(key, names).empty()) {
                faults.push_back({CheckKind::InvalidValue, id, "has the " + unknownNameMessage("key", key, names)});
            }
        }
    }
    return faults;
}

std::vector<LogicFault> logicFaults(const Map& map, const EntityGraph& entityGraph)
{
    return LogicChecker(map, entityGraph).run();
}

} // namespace brushwalk
