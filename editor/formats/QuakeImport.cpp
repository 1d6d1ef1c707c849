#include "editor/formats/QuakeImport.h"

#include "editor/formats/QuakeAlignment.h"
#include "editor/formats/QuakeContents.h"
#include "editor/formats/QuakeLexer.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

/// Quake's origin is 24 above the feet, and the game spawns the player 1 above that.
constexpr double originAboveFeet = 23;
constexpr int notOnNormalSkill = 512;
constexpr int notInDeathmatch = 2048;

std::optional<Vec3> parseVector(std::string_view text)
{
    const Result<Vec3> vector = readingFile({}, [&] {
        QuakeLexer lexer(text);
        const Vec3 parts{lexer.number(), lexer.number(), lexer.number()};
        if (!lexer.atEnd()) {
            lexer.failExpecting("no more");
        }
        return parts;
    });
    return vector ? std::optional(*vector) : std::nullopt;
}

class Importer {
public:
    Importer(std::vector<QuakeEntity> entities, std::string file)
        : m_entities(std::move(entities)), m_file(std::move(file)), m_game(gameOf(m_entities))
    {
        for (const QuakeEntity& entity : m_entities) {
            const std::string_view className = entity.value("classname");
            if (className == "info_player_start") {
                m_absentFlag = notOnNormalSkill;
            } else if (className == "worldspawn" && m_world == nullptr) {
                m_world = &entity;
            } else if (const std::string_view id = entity.value("_tb_id"); !id.empty()) {
                m_groups.emplace(id, &entity);
            }
        }
    }

    LoadedMap run()
    {
        m_objects.player = PlayerSettings("quake");
        for (const QuakeEntity& entity : m_entities) {
            addEntity(entity);
        }
        m_loaded.map.apply(m_objects);
        return std::move(m_loaded);
    }

private:
    void warn(int line, std::string what) { m_loaded.warnings.push_back({m_file, line, std::move(what)}); }

    /// The TrenchBroom group or layer that holds the entity; worldspawn is the default layer.
    const QuakeEntity* parentOf(const QuakeEntity& entity) const
    {
        for (const std::string_view key : {"_tb_group", "_tb_layer"}) {
            if (const auto found = m_groups.find(entity.value(key)); found != m_groups.end()) {
                return found->second;
            }
        }
        return &entity == m_world || entity.value("_tb_type") == "_tb_layer" ? nullptr : m_world;
    }

    bool isInOmittedLayer(const QuakeEntity& entity) const
    {
        const QuakeEntity* holder = &entity;
        // The count ends the search in a file whose groups hold each other.
        for (std::size_t steps = 0; holder != nullptr && steps < m_groups.size() + 2; ++steps) {
            if (holder->value("_tb_layer_omit_from_export") == "1") {
                return true;
            }
            holder = parentOf(*holder);
        }
        return false;
    }

    bool isAbsentFromGame(const QuakeEntity& entity, Role role) const
    {
        const double flags = parseNumber(entity.value("spawnflags")).value_or(0);
        return m_game == QuakeGame::QuakeOrQuake2 && role != Role::WorldPart && role != Role::Spawn &&
               std::abs(flags) < 0x1p31 && (static_cast<int>(flags) & m_absentFlag) != 0;
    }

    /// The keys that become the position and yaw leave the properties, so that no stale copy is kept.
    void place(const QuakeEntity& source, Entity& entity)
    {
        const bool isSpawn = entity.role() == Role::Spawn;
        const Vec3 drop = worldUp * (isSpawn ? originAboveFeet : 0);
        if (isSpawn) {
            entity.position = Vec3{0} - drop;
            const std::optional<double> angle = parseNumber(source.value("angle"));
            entity.yaw = angle.value_or(parseVector(source.value("angles")).value_or(Vec3{0}).y) - 90;
            if (angle) {
                entity.properties.erase("angle");
            }
        }
        if (!entity.properties.contains("origin")) {
            return;
        }
        const std::optional<Vec3> origin = parseVector(source.value("origin"));
        if (origin && Bounds::world().contains(fromQuakeAxes(*origin) - drop)) {
            entity.position = fromQuakeAxes(*origin) - drop;
            entity.properties.erase("origin");
        } else {
            warn(source.line, "the origin " + inQuotes(source.value("origin")) + " of " + inQuotes(entity.className) +
                                  " is not three numbers within the world");
        }
    }

    void addEntity(const QuakeEntity& source)
    {
        Entity entity{m_loaded.map.newIdentity(), std::string(source.value("classname"))};
        for (const auto& [key, value] : source.keys) {
            entity.properties.setJson(key, toJson(value));
        }
        entity.properties.erase("classname");
        place(source, entity);
        entity.omitted = isInOmittedLayer(source) || isAbsentFromGame(source, entity.role());

        const Id owner = &source == m_world && !entity.omitted ? noId : entity.id;
        for (const QuakeBrush& brush : source.brushes) {
            addBrush(brush, owner, entity.className);
        }
        for (const Patch& patch : source.patches) {
            addPatch(patch, owner);
        }
        m_objects.put(std::move(entity));
    }

    void addBrush(const QuakeBrush& source, Id owner, std::string_view className)
    {
        std::vector<Face> faces;
        faces.reserve(source.faces.size());
        for (const QuakeFace& face : source.faces) {
            const auto& [first, second, third] = face.points;
            faces.push_back({.points = {fromQuakeAxes(first), fromQuakeAxes(third), fromQuakeAxes(second)},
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
        for (std::vector<Patch::ControlPoint>& row : patch.rows) {
            for (Patch::ControlPoint& point : row) {
                point.position = fromQuakeAxes(point.position);
            }
        }
        m_objects.put(std::move(patch));
    }

    std::vector<QuakeEntity> m_entities;
    std::string m_file;
    QuakeGame m_game;
    /// The spawnflag that removes an entity: a level is played on normal skill, or as deathmatch if that is all it has.
    int m_absentFlag = notInDeathmatch;
    const QuakeEntity* m_world = nullptr;
    std::map<std::string_view, const QuakeEntity*> m_groups;
    LoadedMap m_loaded;
    MapChange m_objects;
};

} // namespace

Result<LoadedMap> importQuakeMap(std::string_view text, const std::string& file)
{
    return readingFile(file, [&] { return Importer(parseQuakeEntities(text), file).run(); });
}

} // namespace brushwalk
