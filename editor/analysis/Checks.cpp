#include "editor/analysis/Checks.h"

#include "editor/analysis/Exits.h"
#include "editor/analysis/InstanceChecks.h"
#include "editor/analysis/LogicChecks.h"
#include "editor/analysis/MapSummary.h"
#include "editor/analysis/Wiring.h"
#include "editor/formats/fgd/Definitions.h"
#include "editor/formats/merge/MapMerge.h"
#include "runtime/assets/Model.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Narration.h"
#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

/// A brush thinner than this is more likely a leftover of a CSG cut than intended.
constexpr double leastThickness = 0.5;

struct Contradiction {
    /// The flags that the quick fix keeps; it clears the others.
    Contents kept;
    Contents cleared;
    std::string_view why;
};

constexpr std::array contradictions{
    Contradiction{contents::blocking, contents::empty | contents::water | contents::lava | contents::hint,
                  "it cannot both block the player and be entered"},
    Contradiction{contents::clip, contents::solid | contents::window, "it cannot be both invisible and visible"},
    Contradiction{contents::lava, contents::water, "it can only be one liquid"},
};

double thicknessOf(const ConvexSolid& solid)
{
    double thinnest = std::numeric_limits<double>::infinity();
    for (const ConvexSolid::Side& side : solid.sides()) {
        double depth = 0;
        for (const Vec3& vertex : solid.vertices()) {
            depth = std::max(depth, -side.plane.heightOf(vertex));
        }
        thinnest = std::min(thinnest, depth);
    }
    return thinnest;
}

bool isSameSolid(const ConvexSolid& a, const ConvexSolid& b)
{
    return a.vertices().size() == b.vertices().size() && std::ranges::all_of(a.vertices(), [&](const Vec3& vertex) {
               return std::ranges::any_of(b.vertices(),
                                          [&](const Vec3& other) { return glm::length(vertex - other) < 0.01; });
           });
}

template <typename Object>
QuickFix putting(std::string label, Object object)
{
    QuickFix fix{std::move(label)};
    fix.change.put(std::move(object));
    return fix;
}

class Checker {
public:
    Checker(const Map& map, const CollisionWorld& world) : m_map(map), m_body(world, map.player()), m_names(map) {}

    std::vector<MapProblem> run()
    {
        checkSpawns();
        for (const auto& [id, brush] : m_map.brushes()) {
            if (!m_map.isOmitted(*brush)) {
                checkBrush(*brush);
            }
        }
        const Bounds level = m_map.bounds();
        for (const auto& [id, entity] : m_map.entities()) {
            if (!m_map.isOmitted(*entity)) {
                checkWiring(*entity);
                checkPlace(*entity, level);
            }
            if (holdsMergeConflicts(*entity)) {
                add(CheckKind::MergeConflict, id, std::string(unresolvedMerge));
            }
        }
        const EntityGraph entityGraph(m_map);
        checkCheckpoints(entityGraph);
        for (LogicFault& fault : logicFaults(m_map, entityGraph)) {
            add(fault.kind, fault.entity, fault.what, std::move(fault.fix));
            m_problems.back().isOfLogic = true;
        }
        checkMaterials();
        checkSounds();
        std::vector<PlacingFault> unplaced = placingFaults(m_map);
        checkModels(unplaced);
        for (const LevelExit& exit : m_map.project() ? exitsOf(m_map) : std::vector<LevelExit>()) {
            if (!exit.level) {
                add(CheckKind::DeadExit, exit.entity, exit.fault());
            }
        }
        std::ranges::move(misspeltClasses(m_map), std::back_inserter(m_problems));
        std::ranges::for_each(m_problems, [this](MapProblem& problem) { blameSource(problem); });
        for (PlacingFault& fault : unplaced) {
            m_problems.push_back({CheckKind::MissingSource, std::move(fault.message), fault.entity,
                                  m_map.entity(fault.entity)->position});
        }
        std::ranges::move(instanceProblems(m_map), std::back_inserter(m_problems));
        std::ranges::stable_sort(m_problems, {}, [](const MapProblem& each) { return std::pair(each.kind, each.id); });
        return std::move(m_problems);
    }

private:
    void add(CheckKind kind, Id id, const std::string& fault, std::optional<QuickFix> fix = std::nullopt)
    {
        const Entity* const entity = m_map.entity(id);
        const Bounds bounds = m_map.boundsOf(id).value_or(m_map.boundsOfMembers(id));
        std::optional<Vec3> position = entity != nullptr ? entity->position : std::nullopt;
        if (!position && !bounds.isNone()) {
            position = bounds.center();
        }
        const Patch* const patch = m_map.patch(id);
        const char* const word = patch == nullptr ? "brush " : (patch->terrain ? "terrain " : "patch ");
        const std::string subject = entity != nullptr ? labelOf(*entity) : word + std::to_string(id);
        m_problems.push_back({kind, subject + " " + fault, id, position, std::move(fix)});
    }

    /// What an instance holds can only be fixed in its file.
    void blameSource(MapProblem& problem) const
    {
        if (m_map.isDerived(problem.id)) {
            problem.id = m_map.sourceOf(problem.id);
            problem.message.insert(0, "in " + labelOf(*m_map.entity(problem.id)) + ", ");
            problem.fix.reset();
        }
    }

    QuickFix deleting(Id brush) const
    {
        QuickFix fix{"Delete Brush"};
        fix.change.remove(m_map, brush);
        return fix;
    }

    void checkSpawns()
    {
        const std::vector<const Entity*> spawns = m_map.spawns();
        if (spawns.empty()) {
            Entity spawn{Map(m_map).newIdentity()};
            spawn.className = "spawn";
            const Vec3 place = placeWithoutSpawn(m_map).position;
            spawn.position = m_body.freeSpaceNear(place).value_or(place);
            m_problems.push_back({.message = "the map has no spawn", .fix = putting("Add Spawn", std::move(spawn))});
        }
        for (const Entity* spawn : spawns) {
            if (!isInSolid(m_names.game(), *spawn, m_body)) {
                continue;
            }
            std::optional<QuickFix> fix;
            if (const std::optional<Vec3> free = m_body.freeSpaceNear(spawn->origin())) {
                Entity moved = *spawn;
                const Vec3 whole = glm::round(*free) + 0.0;
                moved.position = m_body.fitsAt(whole) ? whole : *free;
                fix = putting("Move to Free Space", std::move(moved));
            }
            add(CheckKind::SpawnInSolid, spawn->id, "puts the player inside a solid", std::move(fix));
        }
    }

    void checkCheckpoints(const EntityGraph& entityGraph)
    {
        for (const Part& part : entityGraph.parts()) {
            if (part.kind != Part::Kind::Checkpoint || part.volume.empty()) {
                continue;
            }
            const Vec3 place = respawnAt(part, m_body).position;
            const Sweep there = m_body.query(place, Vec3{0});
            const auto kills = [&](const Part& other) {
                return other.kind == Part::Kind::Kill && other.startsOn &&
                       std::ranges::any_of(other.volume,
                                           [&](const Collider& each) { return each.meet(there).has_value(); });
            };
            const std::string respawns = "respawns the player at " + readable(glm::round(place) + 0.0);
            if (const std::optional<Vec3> free = m_body.freeSpaceNear(place);
                !free || glm::length(*free - place) > m_map.player().stepHeight) {
                add(CheckKind::SpawnInSolid, part.id, respawns + ", where there is no room");
            } else if (!m_map.player().flies() && !m_body.sweep(*free, -worldUp * (2 * worldLimit)).hit) {
                add(CheckKind::OutOfBounds, part.id, respawns + ", with nothing below it");
            } else if (m_body.contentsAlong(there, m_map.player().deadly) != 0 ||
                       std::ranges::any_of(entityGraph.parts(), kills)) {
                add(CheckKind::LooseWiring, part.id, respawns + ", which kills it");
            }
        }
    }

    void checkBrush(const Brush& brush)
    {
        const ConvexSolid* const solid = brush.shape.solid();
        if (solid == nullptr) {
            add(brush.shape.fault() == SolidFault::OutsideWorld ? CheckKind::OutOfBounds : CheckKind::InvalidBrush,
                brush.id, std::string(describe(brush.shape.fault())), deleting(brush.id));
            return;
        }
        if (const double thickness = thicknessOf(*solid); thickness < leastThickness) {
            add(CheckKind::TinyBrush, brush.id, "is only " + readable(thickness, 3) + " units thick",
                deleting(brush.id));
        }
        checkTwins(brush, *solid);
        for (const auto& [kept, cleared, why] : contradictions) {
            if ((brush.contents & kept) != 0 && (brush.contents & cleared) != 0) {
                Brush fixed = brush;
                fixed.contents &= ~cleared;
                add(CheckKind::ContradictoryFlags, brush.id,
                    "has the contents " + contentsFlags().describe(brush.contents & (kept | cleared)) + ": " +
                        std::string(why),
                    putting("Clear " + contentsFlags().describe(brush.contents & cleared), std::move(fixed)));
                break;
            }
        }
    }

    void checkTwins(const Brush& brush, const ConvexSolid& solid)
    {
        // Groups and layers do not set brushes apart in play, but a door or a trigger does.
        const auto bodyOf = [&](const Brush& each) {
            return m_map.roleOf(each) == Role::WorldPart ? noId : each.owner;
        };
        const Vec3 middle = glm::floor(solid.bounds().center() + 0.37);
        std::vector<const Brush*>& alike = m_byMiddle[{middle.x, middle.y, middle.z}];
        const auto twin = std::ranges::find_if(alike, [&](const Brush* other) {
            return other->contents == brush.contents && bodyOf(*other) == bodyOf(brush) &&
                   m_map.collideOf(*other) == m_map.collideOf(brush) && isSameSolid(*other->shape.solid(), solid);
        });
        if (twin == alike.end()) {
            alike.push_back(&brush);
        } else {
            add(CheckKind::DuplicateBrush, brush.id, "lies exactly on brush " + std::to_string((*twin)->id),
                deleting(brush.id));
        }
    }

    void checkWiring(const Entity& entity)
    {
        const std::string target = entity.properties.text("target").value_or("");
        if (target.empty() || !m_names.all(target).empty()) {
            if (const std::optional<std::string> fault = wiringFault(m_map, m_names, entity)) {
                add(CheckKind::LooseWiring, entity.id, *fault);
            }
            return;
        }
        std::vector<std::string> names;
        for (const auto& [id, other] : m_map.entities()) {
            // An imported entity may aim at one that appears only on another skill.
            if (entity.definition().form == Form::Imported && other->targetName() == target) {
                return;
            }
            if (id != entity.id && !other->name.empty() && !m_map.isOmitted(*other)) {
                names.push_back(other->name);
            }
        }
        const std::string meant(nearestName(target, std::vector<std::string_view>(names.begin(), names.end())));
        Entity fixed = entity;
        meant.empty() ? fixed.properties.erase("target") : fixed.properties.setJson("target", toJson(meant));
        add(CheckKind::MissingTarget, entity.id,
            "has the target " + inQuotes(target) + ", but nothing in play has that name",
            putting(meant.empty() ? "Clear Target" : "Target " + inQuotes(meant), std::move(fixed)));
    }

    /// Checks the position of an entity at which the player starts, or which the player has to reach.
    void checkPlace(const Entity& entity, Bounds level)
    {
        if (!entity.position) {
            return;
        }
        const bool isVisited = entity.role() == Role::Spawn || entity.definition().behaviour == Behaviour::Goal ||
                               entity.definition().behaviour == Behaviour::Item ||
                               entity.definition().name == "destination";
        level.max.y = worldLimit;
        if (!Bounds::world().contains(*entity.position)) {
            add(CheckKind::OutOfBounds, entity.id,
                "is further than " + readable(worldLimit) + " units from the origin");
        } else if (isVisited && !m_map.player().flies() && !level.isNone() && m_map.membersOf(entity.id).empty() &&
                   !level.meets(m_map.player().box().moved(*entity.position))) {
            add(CheckKind::OutOfBounds, entity.id, "is outside the level, with no brush below it");
        }
    }

    void checkMaterials()
    {
        std::set<std::string> missing;
        for (const std::string& name : missingMaterials(m_map)) {
            missing.insert(lowerCase(name));
        }
        const auto note = [&](Id id, const std::string& material) {
            if (!missing.empty() && missing.erase(lowerCase(material)) > 0) {
                add(CheckKind::MissingMaterial, id, "has the material " + inQuotes(material) + ", which has no image");
            }
        };
        for (const auto& [id, brush] : m_map.brushes()) {
            for (const Face& face : m_map.isOmitted(*brush) ? std::span<const Face>() : brush->shape.faces()) {
                note(id, face.material);
            }
        }
        for (const auto& [id, patch] : m_map.patches()) {
            for (const std::string& material : patch->materials()) {
                note(id, material);
            }
        }
    }

    void checkSounds()
    {
        std::map<std::filesystem::path, std::string> faults;
        for (const std::filesystem::path& file : soundPathsOf(m_map)) {
            if (const Result<std::string> sound = readSoundFile(file); !sound) {
                faults[file] = pathFrom(m_map.folder, file) + ": " + sound.error().what;
            }
        }
        if (faults.empty()) {
            return;
        }
        if (const auto music = faults.find(musicPathOf(m_map)); music != faults.end()) {
            m_problems.push_back({CheckKind::MissingSound, "the map cannot play its music " + music->second});
        }
        for (const auto& [id, entity] : m_map.entities()) {
            if (const auto own = faults.find(soundPathOf(m_map, *entity));
                own != faults.end() && !m_map.isOmitted(*entity)) {
                add(CheckKind::MissingSound, id, "cannot play " + own->second);
            }
        }
    }

    /// It opens none: the checks run after every edit, and a model may take seconds to read.
    void checkModels(std::span<const PlacingFault> unplaced)
    {
        const auto faultOf = [&](const std::filesystem::path& file) {
            std::error_code ignored;
            return file.empty() || std::filesystem::is_regular_file(file, ignored)
                       ? std::string()
                       : inQuotes(pathFrom(m_map.folder, file)) + ", which cannot be found";
        };
        if (const std::string fault = faultOf(avatarPathOf(m_map)); !fault.empty()) {
            m_problems.push_back({CheckKind::MissingModel, "the map has the avatar " + fault});
        }
        std::set<std::filesystem::path> named;
        for (const auto& [id, entity] : m_map.entities()) {
            if (!entity->definition().takesModel() || m_map.isOmitted(*entity) ||
                std::ranges::count(unplaced, id, &PlacingFault::entity) > 0 || !named.insert(entity->file()).second) {
                continue;
            }
            if (const std::string fault = faultOf(modelPathOf(m_map, *entity)); !fault.empty()) {
                add(CheckKind::MissingModel, id, "has the model " + fault);
            }
        }
    }

    const Map& m_map;
    Body m_body;
    Names m_names;
    std::map<std::array<double, 3>, std::vector<const Brush*>> m_byMiddle;
    std::vector<MapProblem> m_problems;
};

} // namespace

std::string_view nameOf(CheckKind kind)
{
    constexpr std::array<std::string_view, 21> names{
        "noSpawn",       "spawnInSolid",    "invalidBrush",    "tinyBrush",    "duplicateBrush", "contradictoryFlags",
        "missingTarget", "looseWiring",     "missingMaterial", "outOfBounds",  "misspeltClass",  "mergeConflict",
        "unmetNeed",     "unfilledCounter", "endlessRing",     "invalidValue", "deadExit",       "missingSource",
        "missingSound",  "sharedName",      "missingModel"};
    return names.at(static_cast<std::size_t>(kind));
}

bool isInSolid(const GameProfile& game, const Entity& spawn, const Body& body)
{
    const std::optional<Vec3> free = body.freeSpaceNear(spawn.origin());
    return (!free || glm::length(*free - spawn.origin()) > 8 * tolerance::skin) &&
           (spawn.definition().form != Form::Imported || !body.fitsAt(spawn.origin() + worldUp * game.spawnLift));
}

std::vector<MapProblem> misspeltClasses(const Map& map)
{
    std::vector<MapProblem> slips;
    for (const auto& [id, entity] : map.entities()) {
        const std::string_view meant =
            map.isOmitted(*entity) || !entity->playsAs.empty() ? "" : classMistakenFor(entity->className);
        if (meant.empty() || definitionsOf(map)->find(entity->className) != nullptr) {
            continue;
        }
        const Bounds members = map.boundsOfMembers(id);
        Entity renamed = *entity;
        renamed.className = meant;
        slips.push_back({CheckKind::MisspeltClass,
                         "entity " + std::to_string(id) + " has the unknown class " + inQuotes(entity->className) +
                             "; did you mean " + inQuotes(meant) + "?",
                         id, members.isNone() ? entity->position : members.center(),
                         putting("Make It " + inQuotes(meant), std::move(renamed))});
    }
    return slips;
}

std::vector<MapProblem> checkMap(const Map& map, const CollisionWorld& world)
{
    return Checker(map, world).run();
}

} // namespace brushwalk
