#include "runtime/parts/games/GameChange.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/parts/games/GameClues.h"
#include "runtime/parts/games/StockKeys.h"

#include <array>

namespace brushwalk {
namespace {

bool isNamedLikeASpawn(std::string_view className)
{
    const std::string name = lowerCase(className);
    return (name.starts_with("info_player") && !name.contains("intermission")) || name == "player" ||
           (name.contains("player") && (name.contains("start") || name.contains("spawn")));
}

bool wearsOnlyTrigger(const Map& map, const Entity& entity)
{
    const std::set<Id>& members = map.membersOf(entity.id);
    return !members.empty() && std::ranges::all_of(members, [&](Id id) {
        const Brush* const brush = map.brush(id);
        return brush != nullptr && std::ranges::all_of(brush->shape.faces(), isTriggerTexture, &Face::material);
    });
}

/// The game's player, with the keys that the author has set on the former one.
PlayerSettings playerAfter(const PlayerSettings& present, const PlayerSettings& former, PlayerSettings player)
{
    if (present.preset() != former.preset()) {
        return present;
    }
    JsonObject object;
    KeyValues overrides = player.overrides();
    for (const auto& [key, json] : present.overrides().entries()) {
        if (const std::string* decided = former.overrides().json(key); decided == nullptr || *decided != json) {
            overrides.setJson(key, json);
        }
    }
    object.add("preset", player.preset());
    for (const auto& [key, json] : overrides.entries()) {
        object.addRaw(key, json);
    }
    std::vector<Problem> oldFaults;
    return readingFile({}, [&] { return PlayerSettings::read(JsonDocument(object.text()).root(), &oldFaults); })
        .value_or(std::move(player));
}

class GameChanger {
public:
    /// `formers` are the rules that the map may have been read by. The first has placed its entities.
    GameChanger(const Map& map, std::vector<ContentsRules> formers, ContentsRules rules)
        : m_map(map), m_formers(std::move(formers)), m_rules(std::move(rules))
    {
    }

    MapChange run(const PlayerSettings& formerPlayer) &&
    {
        const GameProfile& game = m_rules.game();
        m_change = evidentBindings(m_map, game);
        m_change.player = playerAfter(m_map.ownPlayer(), formerPlayer, playerFor(game, m_map));
        const bool singlePlayer = isSinglePlayer(m_map);
        changeBrushesOf(noId, {});
        for (const auto& [id, entity] : m_map.entities()) {
            changeBrushesOf(id, *entity);
            Entity changed = m_change.entities.contains(id) ? *m_change.entities.at(id) : *entity;
            if (entity->role() == Role::Spawn && entity->definition().form == Form::Imported) {
                changed.position =
                    entity->origin() + worldUp * (m_formers.front().game().spawnHeight - game.spawnHeight);
            }
            const auto hasDecided = [&](const ContentsRules& former) {
                return StockKeys(former.game(), *entity).isAbsent(singlePlayer) == entity->omitted;
            };
            if (std::ranges::any_of(m_formers, hasDecided) && !entity->isContainer() &&
                entity->role() != Role::WorldPart) {
                changed.omitted = StockKeys(game, *entity).isAbsent(singlePlayer);
            }
            if (changed != *entity) {
                m_change.put(std::move(changed));
            }
        }
        return std::move(m_change);
    }

private:
    void changeBrushesOf(Id owner, const Entity& entity)
    {
        const bool turns = m_rules.game().hasRotations;
        const bool wasTurned = m_formers.front().game().hasRotations;
        const Filling filling = m_rules.fillingOf(entity);
        for (const Id id : m_map.membersOf(owner)) {
            const Brush* const brush = m_map.brush(id);
            if (brush == nullptr) {
                continue;
            }
            Brush changed = *brush;
            std::vector<Face> faces = brush->shape.faces();
            const auto hasFilled = [&](const ContentsRules& former) {
                return former.contentsOf(faces, former.fillingOf(entity)) == brush->contents;
            };
            changed.contents =
                std::ranges::any_of(m_formers, hasFilled) ? m_rules.contentsOf(faces, filling) : brush->contents;
            for (Face& face : faces) {
                const auto surfaceBy = [&](const ContentsRules& rules) {
                    return rules.voteOf(face.material, face.quakeNumbers).surface;
                };
                face.surface =
                    std::ranges::count(m_formers, face.surface, surfaceBy) > 0 ? surfaceBy(m_rules) : face.surface;
            }
            if (faces != brush->shape.faces()) {
                changed.shape = brush->shape.withFaces(std::move(faces));
            }
            if (turns != wasTurned) {
                changed.shape = rotated(changed.shape, entity, wasTurned).value_or(changed.shape);
            }
            if (changed != *brush) {
                m_change.put(std::move(changed));
            }
        }
    }

    const Map& m_map;
    std::vector<ContentsRules> m_formers;
    ContentsRules m_rules;
    MapChange m_change;
};

} // namespace

bool isSinglePlayer(const Map& map)
{
    return std::ranges::any_of(map.spawns(), [](const Entity* spawn) { return spawn->definition().priority == 0; });
}

PlayerSettings playerFor(const GameProfile& game, const Map& map, std::string_view level)
{
    PlayerSettings player = PlayerSettings::read(JsonDocument(std::string(game.player)).root());
    if (game.restartsOnDeath && isSinglePlayer(map)) {
        player = player.with(playerKeyNamed("onDeath"), R"("restart")").value();
    }
    const Entity* const world = game.readsGravity ? map.worldspawn() : nullptr;
    double gravity = world != nullptr ? StockKeys(game, *world).number("gravity") : 0;
    for (const auto& [name, own] : game.levelGravity) {
        gravity = equalIgnoringCase(name, level) ? own : gravity;
    }
    if (gravity > 0) {
        // The game's jump has a speed, and ours a height.
        const double height = player.values().jumpHeight * player.values().gravity / gravity;
        const PlayerSettings heavier = player.with(playerKeyNamed("gravity"), toJson(gravity)).value_or(player);
        player = heavier.values().gravity == gravity
                     ? heavier.with(playerKeyNamed("jumpHeight"), toJson(height)).value_or(heavier)
                     : player;
    }
    return player;
}

bool isUnknownClass(const GameProfile& game, const Entity& entity)
{
    const EntityClass& own = entityClassNamed(entity.className);
    return own.form == Form::Imported && own.role != Role::WorldPart && own.role != Role::Spawn &&
           !own.name.starts_with("light") &&
           (game.find(entity.className) == nullptr || StockKeys(game, entity).mayBeUnsimulated());
}

Entity boundAs(Entity entity, const std::string& binding, const GameProfile& game)
{
    const bool wasSpawn = entity.role() == Role::Spawn;
    entity.playsAs = binding;
    // A spawn's position is the feet, and its yaw stands for its angle.
    if (const bool isSpawn = entity.role() == Role::Spawn; isSpawn && !wasSpawn) {
        entity.position = entity.origin() - worldUp * game.spawnHeight;
        entity.yaw = StockKeys(game, entity).yaw();
        entity.properties.erase("angle");
    } else if (wasSpawn && !isSpawn) {
        entity.position = entity.origin() + worldUp * game.spawnHeight;
        if (entity.yaw != StockKeys(game, entity).yaw()) {
            entity.properties.setJson("angle", toJson(readable(entity.yaw + 90, 6)));
        }
        entity.yaw = 0;
    }
    return entity;
}

MapChange evidentBindings(const Map& map, const GameProfile& game)
{
    MapChange change;
    const bool lacksSpawn = map.spawns().empty();
    for (const auto& [id, entity] : map.entities()) {
        if (!entity->playsAs.empty() || entity->role() == Role::Volume || game.find(*entity) != nullptr ||
            !isUnknownClass(game, *entity)) {
            continue;
        }
        if (wearsOnlyTrigger(map, *entity)) {
            change.put(boundAs(*entity, "volume", game));
        } else if (lacksSpawn && entity->position && isNamedLikeASpawn(entity->className)) {
            change.put(boundAs(*entity, "spawn", game));
        }
    }
    return change;
}

std::optional<BrushShape> rotated(const BrushShape& shape, const Entity& owner, bool back)
{
    std::array<double, 9> rows{};
    readNumbers(owner.properties.text("rotation").value_or(""), rows);
    // Each row is where one of the game's axes goes, and its Y is our -Z.
    const auto axis = [&](std::size_t row) {
        return Vec3{rows.at(3 * row), rows.at(3 * row + 2), -rows.at(3 * row + 1)};
    };
    const glm::dmat3 forth(axis(0), axis(2), -axis(1));
    if (forth == glm::dmat3(1) || std::abs(glm::determinant(forth) - 1) > 0.01) {
        return std::nullopt;
    }
    const glm::dmat3 turn = back ? glm::inverse(forth) : forth;
    const Vec3 origin = owner.origin();
    std::vector<Face> faces = shape.faces();
    for (Face& face : faces) {
        for (Vec3& point : face.points) {
            point = origin + turn * (point - origin) + 0.0;
        }
        if (face.alignment && face.alignment->scale.x != 0 && face.alignment->scale.y != 0) {
            Alignment& alignment = *face.alignment;
            const Vec3 u = turn * alignment.uAxis;
            const Vec3 v = turn * alignment.vAxis;
            alignment.offset +=
                Vec2{glm::dot(origin, alignment.uAxis - u), glm::dot(origin, alignment.vAxis - v)} / alignment.scale;
            alignment.uAxis = u;
            alignment.vAxis = v;
        }
    }
    return BrushShape(std::move(faces));
}

MapChange changeOfFilling(const Map& map, const Entity& edited, const TextureFinder& finder)
{
    const GameProfile& game = gameOf(map);
    const Filling former = ContentsRules(game).fillingOf(*map.entity(edited.id));
    const Filling filling = ContentsRules(game).fillingOf(edited);
    MapChange change;
    if (edited.definition().form != Form::Imported || filling == former) {
        return change;
    }
    const ContentsRules rules(game, finder ? finder(game) : nullptr);
    for (const Id id : map.membersOf(edited.id)) {
        const Brush* const brush = map.brush(id);
        if (brush != nullptr && brush->contents == rules.contentsOf(brush->shape.faces(), former)) {
            Brush changed = *brush;
            changed.contents = rules.contentsOf(brush->shape.faces(), filling);
            change.put(std::move(changed));
        }
    }
    return change;
}

MapChange changeOfGame(const Map& map, const GameProfile& game, const TextureFinder& finder)
{
    const auto rulesOf = [&](const GameProfile& each) { return ContentsRules(each, finder ? finder(each) : nullptr); };
    const GameProfile& former = gameOf(map);
    MapChange change;
    if (map.worldspawn() != nullptr && &former != &game) {
        change = GameChanger(map, {rulesOf(former)}, rulesOf(game)).run(playerFor(former, map));
    }
    change.game = {std::string(game.name)};
    return change;
}

void migrateImport(Map& map)
{
    if (!map.ownGame().name.empty() || map.worldspawn() == nullptr) {
        return;
    }
    const GameChoice choice = GameClues(map).guess();
    MapChange change = GameChanger(map, {ContentsRules(*gameNamed("quake")), ContentsRules(*gameNamed("quake3"))},
                                   ContentsRules(*gameNamed(choice.name)))
                           .run(PlayerSettings("quake"));
    change.game = choice;
    map.apply(change);
}

} // namespace brushwalk
