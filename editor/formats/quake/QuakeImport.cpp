#include "editor/formats/quake/QuakeImport.h"

#include "editor/formats/quake/QuakeAlignment.h"
#include "editor/formats/quake/QuakeDialect.h"
#include "editor/formats/quake/QuakeGroups.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/Lights.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"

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

class QuakeImporter {
public:
    QuakeImporter(std::vector<QuakeEntity> entities, std::string file, QuakeGame game, bool isClipping)
        : m_sources(std::move(entities)), m_file(std::move(file)), m_game(game), m_singlePlayer(isClipping)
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
        const PlayerSettings player = PlayerSettings("quake").with(playerKeyNamed("swimDepth"), "0.5").value();
        const bool restarts = m_singlePlayer && m_game != QuakeGame::Quake3;
        m_objects.player = restarts ? player.with(playerKeyNamed("onDeath"), R"("restart")").value() : player;
        for (const QuakeEntity& entity : m_sources) {
            addEntity(entity, progress);
        }
        adoptTrenchBroomGroups(m_entities);
        for (Entity& entity : m_entities) {
            m_objects.put(std::move(entity));
        }
        m_loaded.map.apply(m_objects);
        return std::move(m_loaded);
    }

private:
    void warn(int line, std::string what) { m_loaded.warnings.push_back({m_file, line, std::move(what)}); }

    /// The keys that become the position and yaw leave the properties, so that no stale copy is kept.
    void place(const QuakeEntity& source, const EarlierValues& earlier, Entity& entity)
    {
        if (entity.role() == Role::Spawn) {
            entity.position = positionFrom("0 0 0", Role::Spawn);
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
        if (const std::optional<Vec3> position = positionFrom(origin, entity.role())) {
            entity.position = position;
            entity.properties.erase("origin");
            if (originText(entity) != origin || earlier.contains("origin")) {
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
        const EntityClass& definition = entity.definition();
        for (const auto& [key, value] : source.keys) {
            entity.properties.setJson(key, jsonOfKey(definition, key, value));
        }
        entity.properties.erase("classname");
        const EarlierValues earlier = earlierValuesIn(source.keys);
        setEarlierValues(entity, earlier);
        if (definition.form != Form::Imported && !shinesAsInQuake(entity)) {
            entity.unknownKeys.setJson(asWritten::className, toJson(entity.className));
        }
        if (definition.role == Role::Actor) {
            setAsideInvalidKeys(entity);
        }
        place(source, earlier, entity);
        entity.omitted = isAbsentFromGame(entity, m_game, m_singlePlayer);

        const bool isWorld = &source == m_world;
        const Id owner = isWorld && source.value("_tb_layer_omit_from_export") != "1" ? noId : entity.id;
        for (const QuakeBrush& brush : source.brushes) {
            progress.pass(shareOf(m_objects.brushes.size(), m_brushCount));
            const Vec3 origin =
                brush.hasEquations && !isWorld ? parseVector(source.value("origin")).value_or(Vec3{0}) : Vec3{0};
            addBrush(brush, origin, owner, entity.className);
        }
        for (const Patch& patch : source.patches) {
            addPatch(patch, owner);
        }
        m_entities.push_back(std::move(entity));
    }

    /// The planes lie about `origin`, but the textures are placed in the world.
    void addBrush(const QuakeBrush& source, const Vec3& origin, Id owner, std::string_view className)
    {
        std::ranges::for_each(source.warnings, [this](const Problem& each) { warn(each.line, each.what); });
        std::vector<Face> faces;
        faces.reserve(source.faces.size());
        for (const QuakeFace& face : source.faces) {
            const auto point = [&](int index) { return fromQuakeAxes(face.points[index] + origin); };
            faces.push_back({.points = {point(0), point(2), point(1)},
                             .material = equalIgnoringCase(face.texture, "__TB_empty") ? "" : face.texture,
                             .surface = surfaceOf(face, m_game),
                             .alignment = alignmentOf(face),
                             .quakeNumbers = face.extra});
        }
        Brush brush{m_loaded.map.newIdentity(), owner, BrushShape(std::move(faces)),
                    contentsOf(source, className, m_game)};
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
    QuakeGame m_game;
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

Result<LoadedMap> importQuakeMap(std::string_view bytes, const std::string& file, const Progress& progress)
{
    return readingFile(file, [&] {
        constexpr double parsing = 0.3;
        const std::string text = decodeText(bytes);
        std::vector<QuakeEntity> entities = parseQuakeEntities(text, progress.stage(0, parsing));
        QuakeDialect dialect = QuakeDialect::of(text, entities);
        // A byte-order mark makes the text shorter, and UTF-16 has zeros.
        dialect.singleBytes = text.size() > bytes.size() && !bytes.contains('\0');
        const QuakeGame game = dialect.game == "Quake 3" ? QuakeGame::Quake3 : gameOf(entities);
        LoadedMap loaded = QuakeImporter(std::move(entities), file, game, false).run(progress.stage(parsing, 1));
        dialect.keepIn(loaded.map);
        return loaded;
    });
}

Result<LoadedMap> importQuakeClipping(std::string_view text, const std::string& source)
{
    // The wrapper adds no line before the text, so that messages give the text's own line numbers.
    const std::string whole =
        startsWithBrush(text) ? R"({ "classname" "worldspawn" )" + std::string(text) + "\n}" : std::string(text);
    return readingFile(source, [&] {
        const std::vector<QuakeEntity> entities = parseQuakeEntities(whole);
        return QuakeImporter(entities, source, gameOf(entities), true).run({});
    });
}

} // namespace brushwalk
