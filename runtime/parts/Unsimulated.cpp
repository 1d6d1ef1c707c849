#include "runtime/parts/Unsimulated.h"

#include "runtime/parts/Activations.h"
#include "runtime/parts/PartSource.h"
#include "runtime/parts/games/Liquids.h"
#include "runtime/parts/games/StockKeys.h"

#include <array>

namespace brushwalk {
namespace {

class Audit {
public:
    Audit(const Map& map, const EntityGraph& entityGraph, const std::function<bool(const Part&)>& matters)
        : m_map(map), m_graph(entityGraph), m_matters(matters), m_names(map),
          m_activations(activationsOf(entityGraph.parts(),
                                      [](const Part& part) { return part.answersPlayer() || part.isScripted; }))
    {
    }

    bool isUnsimulated(const Entity& entity) const
    {
        const StockKeys keys(m_names.game(), entity);
        if (keys.stockClass() == nullptr || m_map.isOmitted(entity)) {
            return false;
        }
        if (keys.isUnsimulated() || firesUnseen(keys, entity) || turnsOtherThanDoors(keys) ||
            blocksByModel(keys, entity)) {
            return true;
        }
        const Part* const part = m_graph.partOf(entity.id);
        if (part == nullptr) {
            return false;
        }
        // The survey does not tell places apart by the gravity that the player brings to them.
        return part->gravityScale.value_or(1) != 1 || (m_matters(*part) && isApproximate(keys, *part));
    }

    /// The survey's player does not allow for a current. That of a belt is named by its class.
    bool hasCurrent(const Brush& brush) const
    {
        const GameProfile& game = m_names.game();
        const Entity* const owner = m_map.entity(brush.owner);
        return currentOf(brush, game) && !m_map.isOmitted(brush) &&
               (owner == nullptr || !StockKeys(game, *owner).has(Trait::ByCurrents));
    }

private:
    bool namesWhatMatters(const std::string& name) const
    {
        return std::ranges::any_of(m_names.all(name), [&](const Entity* entity) {
            const Part* const part = m_graph.partOf(entity->id);
            return part != nullptr && part->kind != Part::Kind::Monster && m_matters(*part);
        });
    }

    /// A game's models are not collided with.
    bool blocksByModel(const StockKeys& keys, const Entity& entity) const
    {
        return keys.has(Trait::SolidModel) && !keys.has(Trait::Passable) && !keys.text("model").empty() &&
               m_map.membersOf(entity.id).empty();
    }

    bool firesUnseen(const StockKeys& keys, const Entity& entity) const
    {
        const auto matters = [&](const std::string& key) { return namesWhatMatters(keys.text(key)); };
        if (keys.has(Trait::FiresUnseen)) {
            return std::ranges::any_of(std::array{"target", "killtarget", "pathtarget"}, matters) ||
                   std::ranges::any_of(numberedTargetsOf(m_names.game(), entity),
                                       [this](const std::string& name) { return namesWhatMatters(name); });
        }
        // A corner that no train passes is on the path of a monster.
        const auto passesIt = [&](const Part& part) {
            return part.kind == Part::Kind::Runner &&
                   std::ranges::count(part.implied, keys.text("fires"), &Connection::target) > 0;
        };
        return keys.has(Trait::FiresOnPass) && matters("fires") && std::ranges::none_of(m_graph.parts(), passesIt);
    }

    /// Anything else is fired on every frame for as long as the wheel turns.
    bool turnsOtherThanDoors(const StockKeys& keys) const
    {
        return keys.is(Stock::MomentaryButton) &&
               std::ranges::any_of(m_names.all(keys.text("target")), [&](const Entity* target) {
                   const Part* const part = m_graph.partOf(target->id);
                   return part != nullptr && m_matters(*part) &&
                          !StockKeys(m_names.game(), *target).is(Stock::MomentaryDoor);
               });
    }

    bool isApproximate(const StockKeys& keys, const Part& part) const
    {
        if (part.isApproximate ||
            m_activations[m_graph.indexOf(part)].firings > part.exactFirings.value_or(unlimited)) {
            return true;
        }
        const std::vector<Part>& parts = m_graph.parts();
        if (keys.is(Stock::Beam) || keys.is(Stock::Falling)) {
            return std::ranges::any_of(parts, [&](const Part& other) { return mayStop(other, part); });
        }
        // The survey's player does not allow for being carried, and so finds no way upstream.
        if (part.carries && glm::length(horizontal(part.velocity)) >= 1) {
            return true;
        }
        if (part.kind == Part::Kind::Push && part.actsFromAfar) {
            return std::ranges::any_of(parts, [&](const Part& other) { return firesLate(other, part); });
        }
        // In its game, being inactive keeps only these from answering the player.
        return part.toTargets != Action::Fire &&
               std::ranges::any_of(part.outputs.front().effects, [&](const Output::Effect& effect) {
                   const Part& target = parts[effect.part];
                   return effect.action != Action::Remove && target.kind != Part::Kind::Trigger &&
                          target.kind != Part::Kind::Teleporter && !target.firesWhenOpen;
               });
    }

    /// Whether a body that comes and goes can be in the way of a beam, or under what falls.
    static bool mayStop(const Part& body, const Part& part)
    {
        if (!body.hasBody() || &body == &part) {
            return false;
        }
        if (part.hasBody()) {
            return body.range.meets(part.range.grown(Vec3{-1, 1, -1}));
        }
        return std::ranges::any_of(
            part.volume, [&](const Collider& rod) { return rod.meet({Vec3{0}, Vec3{0}, body.range}).has_value(); });
    }

    /// The survey runs late firings on without the player, who would then not be thrown.
    bool firesLate(const Part& source, const Part& push) const
    {
        return std::ranges::any_of(source.outputs, [&](const Output& output) {
            return std::ranges::count(output.effects, m_graph.indexOf(push), &Output::Effect::part) > 0 &&
                   (output.delay > 0 || source.volume.empty() || m_activations[m_graph.indexOf(source)].firings > 0);
        });
    }

    const Map& m_map;
    const EntityGraph& m_graph;
    const std::function<bool(const Part&)>& m_matters;
    Names m_names;
    std::vector<Activations> m_activations;
};

} // namespace

std::vector<std::string> unsimulatedIn(const Map& map, const EntityGraph& entityGraph,
                                       const std::function<bool(const Part&)>& matters)
{
    const Audit audit(map, entityGraph, matters);
    std::set<std::string> names;
    for (const auto& [id, entity] : map.entities()) {
        if (audit.isUnsimulated(*entity)) {
            names.insert(entity->className);
        }
    }
    if (std::ranges::any_of(map.brushes(), [&](const auto& entry) { return audit.hasCurrent(*entry.second); })) {
        names.insert("currents");
    }
    return {names.begin(), names.end()};
}

} // namespace brushwalk
