#include "editor/formats/quake/QuakeImport.h"

#include "editor/formats/quake/QuakeAlignment.h"
#include "editor/formats/quake/QuakeDialect.h"
#include "editor/formats/quake/QuakeGroups.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/AuthorsClasses.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"
#include "runtime/parts/games/GameClues.h"
#include "runtime/parts/games/StockKeys.h"

namespace brushwalk {
namespace {

/// A `.bwmap` whose actor has an invalid box or flags does not open, so such keys must not keep our names.
void setAsideInvalidKeys(Entity& actor)
{
    const bool hasBox = readingFile({}, [&] { checkActorBox(actor, 0); }).has_value();
    for (const std::string key : {"mins", "maxs", "userFlags"}) {
        if (const std::string* json = actor.properties.json(key);
            json != nullptr && (json->starts_with('"') || !hasBox)) {
            actor.properties.setJson("_" + key, std::string(*json));
            actor.properties.erase(key);
        }
    }
}

GameChoice gameShownBy(std::span<const QuakeEntity> entities, const QuakeDialect& dialect)
{
    GameClues clues;
    clues.title = dialect.game;
    clues.hasVersion = dialect.version > 0;
    clues.hasCurves = dialect.faces >= QuakeDialect::Faces::BrushDef;
    for (const QuakeEntity& entity : entities) {
        clues.hasCurves = clues.hasCurves || !entity.patches.empty();
        clues.noteClass(entity.value("classname"));
        clues.noteGenerator(entity.value("_generator"));
        for (const QuakeBrush& brush : entity.brushes) {
            std::ranges::for_each(brush.faces,
                                  [&](const QuakeFace& face) { clues.noteFace(face.texture, face.extra.size()); });
        }
    }
    return clues.guess();
}

class QuakeImporter {
public:
    QuakeImporter(std::vector<QuakeEntity> entities, std::string file, ContentsRules rules, bool isClipping)
        : m_sources(std::move(entities)), m_file(std::move(file)), m_rules(std::move(rules)), m_game(m_rules.game()),
          m_singlePlayer(isClipping)
    {
        for (const QuakeEntity& entity : m_sources) {
            const std::string_view className = entity.value("classname");
            m_singlePlayer = m_singlePlayer || className == "info_player_start";
            m_world = className == "worldspawn" && m_world == nullptr ? &entity : m_world;
            m_brushCount += entity.brushes.size();
        }
    }

    LoadedMap run(const Progress& progress)
    {
        for (const QuakeEntity& entity : m_sources) {
            addEntity(entity, progress);
        }
        adoptTrenchBroomGroups(m_entities);
        for (Entity& entity : m_entities) {
            m_objects.put(std::move(entity));
        }
        Map& map = m_loaded.map;
        map.apply(m_objects);
        map.apply(evidentBindings(map, m_game));
        map.apply({.player = playerFor(m_game, map, std::filesystem::path(m_file).stem().string())});
        return std::move(m_loaded);
    }

private:
    void warn(int line, std::string what) { m_loaded.warnings.push_back({m_file, line, std::move(what)}); }

    /// The keys that become the position and yaw leave the properties, so that no stale copy is kept.
    void place(const QuakeEntity& source, const EarlierValues& earlier, Entity& entity)
    {
        if (entity.role() == Role::Spawn) {
            entity.position = positionFrom("0 0 0", Role::Spawn, m_game);
        }
        if (const std::string_view angle = source.value("angle"); hasYaw(entity)) {
            entity.yaw = yawFrom(angle, source.value("angles"));
            if (parseNumber(angle)) {
                entity.properties.erase("angle");
                if (angleText(entity) != angle || entity.yaw == yawFrom({}, source.value("angles")) ||
                    earlier.contains("angle")) {
                    entity.unknownKeys.setJson(asWritten::angle, toJson(angle));
                }
            }
        }
        if (!source.has("origin")) {
            return;
        }
        const std::string_view origin = source.value("origin");
        if (const std::optional<Vec3> position = positionFrom(origin, entity.role(), m_game)) {
            entity.position = position;
            entity.properties.erase("origin");
            if (originText(entity, m_game) != origin || earlier.contains("origin")) {
                entity.unknownKeys.setJson(asWritten::origin, toJson(origin));
            }
        } else {
            warn(source.line, "the origin " + inQuotes(origin) + " of " + inQuotes(entity.className) +
                                  " is not three numbers within the world");
        }
    }

    void addEntity(const QuakeEntity& source, const Progress& progress)
    {
        Entity entity{m_loaded.map.newIdentity(), std::string(source.value("classname"))};
        const bool wasOurs = entityClassNamed(source.value(ownClassKey)).form != Form::Imported;
        entity.className = wasOurs ? source.value(ownClassKey) : entity.className;
        if (!wasOurs && mayBeAuthorsClass(entity)) {
            entity.playsAs = playsAsItself;
        }
        const EntityClass& definition = entity.definition();
        for (const auto& [key, value] : source.keys) {
            entity.properties.setJson(key, jsonOfKey(definition, key, value));
            if (value.contains('"')) {
                entity.unknownKeys.setJson(asWritten::escapes, "true");
            }
        }
        entity.properties.erase("classname");
        const EarlierValues earlier = earlierValuesIn(source.keys);
        setEarlierValues(entity, earlier);
        if (wasOurs) {
            entity.properties.erase(ownClassKey);
        } else if (definition.form != Form::Imported && !hasImportedLightKeys(entity)) {
            entity.unknownKeys.setJson(asWritten::className, toJson(entity.className));
        }
        if (definition.role == Role::Actor) {
            setAsideInvalidKeys(entity);
        }
        place(source, earlier, entity);
        entity.omitted = StockKeys(m_game, entity).isAbsent(m_singlePlayer);

        const bool isWorld = &source == m_world;
        const Id owner = isWorld && source.value("_tb_layer_omit_from_export") != "1" ? noId : entity.id;
        const Filling filling = m_rules.fillingOf(entity);
        for (const QuakeBrush& brush : source.brushes) {
            progress.pass(shareOf(m_objects.brushes.size(), m_brushCount));
            const Vec3 origin =
                brush.hasEquations && !isWorld ? parseVector(source.value("origin")).value_or(Vec3{0}) : Vec3{0};
            addBrush(brush, origin, owner, entity, filling);
        }
        for (const Patch& patch : source.patches) {
            addPatch(patch, owner);
        }
        m_entities.push_back(std::move(entity));
    }

    /// The planes lie about `origin`, but the textures are placed in the world.
    void addBrush(const QuakeBrush& source, const Vec3& origin, Id owner, const Entity& entity, const Filling& filling)
    {
        std::ranges::for_each(source.warnings, [this](const Problem& each) { warn(each.line, each.what); });
        std::vector<Face> faces;
        faces.reserve(source.faces.size());
        for (const QuakeFace& face : source.faces) {
            const auto point = [&](int index) { return fromQuakeAxes(face.points[index] + origin); };
            faces.push_back({.points = {point(0), point(2), point(1)},
                             .material = equalIgnoringCase(face.texture, "__TB_empty") ? "" : face.texture,
                             .surface = m_rules.voteOf(face.texture, face.extra).surface,
                             .alignment = alignmentOf(face),
                             .quakeNumbers = face.extra});
        }
        const Contents made = m_rules.contentsOf(faces, filling);
        Brush brush{m_loaded.map.newIdentity(), owner, BrushShape(std::move(faces)), made};
        if (m_game.hasRotations) {
            brush.shape = rotated(brush.shape, entity).value_or(brush.shape);
        }
        if (const std::optional<std::string> warning = warningAbout(brush)) {
            warn(source.line, *warning);
        }
        m_objects.put(std::move(brush));
    }

    void addPatch(Patch patch, Id owner)
    {
        static_cast<Identity&>(patch) = m_loaded.map.newIdentity();
        patch.owner = owner;
        if (equalIgnoringCase(patch.material, "__TB_empty")) {
            patch.material.clear();
        }
        for (std::vector<Patch::ControlPoint>& row : patch.rows) {
            for (Patch::ControlPoint& point : row) {
                point.position = fromQuakeAxes(point.position);
            }
        }
        m_objects.put(std::move(patch));
    }

    std::vector<QuakeEntity> m_sources;
    std::string m_file;
    ContentsRules m_rules;
    const GameProfile& m_game;
    /// False for a level without an `info_player_start`, which is played as deathmatch.
    bool m_singlePlayer;
    const QuakeEntity* m_world = nullptr;
    std::size_t m_brushCount = 0;
    std::vector<Entity> m_entities;
    LoadedMap m_loaded;
    MapChange m_objects;
};

bool startsWithBrush(std::string_view text)
{
    QuakeLexer lexer(text);
    const auto isNext = [&](std::string_view word) { return lexer.acceptWord(word); };
    return lexer.accept('{') &&
           (lexer.nextIs('(') ||
            std::ranges::any_of(std::array{"brushDef", "brushDef3", "patchDef2", "patchDef3"}, isNext));
}

} // namespace

Result<LoadedMap> importQuakeMap(std::string_view bytes, const std::string& file, const Progress& progress,
                                 const TextureFinder& finder)
{
    return readingFile(file, [&] {
        constexpr double parsing = 0.3;
        const std::string text = decodeText(bytes);
        std::vector<QuakeEntity> entities = parseQuakeEntities(text, progress.stage(0, parsing));
        QuakeDialect dialect = QuakeDialect::of(text, entities);
        // A byte-order mark makes the text shorter, and UTF-16 has zeros.
        dialect.singleBytes = text.size() > bytes.size() && !bytes.contains('\0');
        const GameChoice choice = gameShownBy(entities, dialect);
        const GameProfile& game = *gameNamed(choice.name);
        LoadedMap loaded =
            QuakeImporter(std::move(entities), file, ContentsRules(game, finder ? finder(game) : nullptr), false)
                .run(progress.stage(parsing, 1));
        loaded.map.apply({.game = choice});
        if (hasImportedSpotLights(loaded.map)) {
            // In classic light they would shine all round.
            loaded.map.apply({.look = Look{.bounces = 0}});
        }
        dialect.keepIn(loaded.map);
        return loaded;
    });
}

Result<LoadedMap> importQuakeClipping(std::string_view text, const std::string& source, const GameProfile* game)
{
    // The wrapper adds no line before the text, so that messages give the text's own line numbers.
    const std::string whole =
        startsWithBrush(text) ? R"({ "classname" "worldspawn" )" + std::string(text) + "\n}" : std::string(text);
    return readingFile(source, [&] {
        const std::vector<QuakeEntity> entities = parseQuakeEntities(whole);
        const GameProfile& rules =
            game != nullptr ? *game : *gameNamed(gameShownBy(entities, QuakeDialect::of(whole, entities)).name);
        return QuakeImporter(entities, source, ContentsRules(rules), true).run({});
    });
}

} // namespace brushwalk
