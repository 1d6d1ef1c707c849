#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/AuthorsClasses.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/map/Properties.h"
#include "runtime/map/TerrainFile.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

constexpr std::array mapKeys{"format"sv, "version"sv, "player"sv, "brushes"sv, "patches"sv, "entities"sv};
constexpr std::array lookKeys{"textures"sv, "definitions"sv, "ambient"sv,  "sun"sv,  "sky"sv, "avatar"sv,
                              "music"sv,    "bounces"sv,     "skyLight"sv, "glow"sv, "fog"sv};
constexpr std::array brushKeys{"id"sv, "box"sv, "faces"sv, "material"sv, "contents"sv, "collide"sv};
constexpr std::array boxKeys{"min"sv, "max"sv};
constexpr std::array faceKeys{"points"sv, "material"sv, "surface"sv, "alignment"sv, "quake"sv};
constexpr std::array alignmentKeys{"u"sv, "v"sv, "offset"sv, "scale"sv, "rotation"sv, "inImages"sv};
constexpr std::array patchKeys{"id"sv, "material"sv, "rows"sv, "quake"sv};
constexpr std::array tileKeys{"id"sv, "material"sv, "terrain"sv, "quake"sv};
constexpr std::array entityKeys{"id"sv,      "class"sv,      "name"sv,    "position"sv, "yaw"sv,
                                "omitted"sv, "properties"sv, "brushes"sv, "patches"sv};

/// Roughly the fraction of the reading time that parsing takes.
constexpr double parsingShare = 0.3;
constexpr double buildingShare = 0.65;

std::string optionalText(const JsonValue& object, std::string_view key, std::string_view fallback = {})
{
    const std::optional<JsonValue> member = object.find(key);
    return std::string(member ? member->string() : fallback);
}

std::vector<JsonValue> optionalList(const JsonValue& object, std::string_view key)
{
    const std::optional<JsonValue> member = object.find(key);
    return member ? member->elements() : std::vector<JsonValue>();
}

std::vector<double> quakeNumbersOf(const JsonValue& object)
{
    const std::optional<JsonValue> member = object.find("quake");
    return member ? member->numbers() : std::vector<double>();
}

Alignment readAlignment(const JsonValue& object)
{
    object.allowOnly(alignmentKeys);
    Alignment alignment{.uAxis = object.require("u").vec3(), .vAxis = object.require("v").vec3()};
    if (const auto offset = object.find("offset")) {
        alignment.offset = offset->vec2();
    }
    if (const auto scale = object.find("scale")) {
        alignment.scale = scale->vec2();
    }
    if (const auto rotation = object.find("rotation")) {
        alignment.rotation = rotation->number();
    }
    if (const auto inImages = object.find("inImages")) {
        alignment.inImages = inImages->boolean();
    }
    return alignment;
}

class MapReader {
public:
    MapReader(std::string file, const std::filesystem::path& folder, const Progress& progress)
        : m_file(std::move(file)), m_progress(progress)
    {
        m_loaded.map.folder = folder;
    }

    LoadedMap read(const JsonValue& root)
    {
        root.requireFormat(mapFormatName, mapFormatVersion);
        const std::optional<JsonValue> version = root.find("version");
        m_isVersion1 = version && version->number() < 2;
        noteObjects(root);
        std::ranges::sort(m_stated);
        m_taken.resize(m_stated.size());
        m_loaded.map.unknownKeys = unknownKeysOf(root, mapKeys);
        readRoutes(root);
        readLook(root);
        readGame(root);
        if (const auto player = root.find("player")) {
            readPlayer(*player);
        }
        readMembers(root, noId);
        for (const JsonValue& entity : optionalList(root, "entities")) {
            readEntity(entity);
        }
        adoptParents();
        m_loaded.map.apply(m_objects);
        return std::move(m_loaded);
    }

private:
    void warn(const JsonValue& where, std::string what)
    {
        m_loaded.warnings.push_back({m_file, where.line(), std::move(what)});
    }

    void noteFault(int line, std::string what)
    {
        m_loaded.faults.push_back({m_file, line, std::move(what)});
        m_loaded.warnings.push_back(m_loaded.faults.back());
    }

    /// Ids given on loading must not take one that an object further down states, nor one that a stray "parent" names.
    void noteObjects(const JsonValue& object)
    {
        for (const std::string_view list : {"brushes"sv, "patches"sv, "entities"sv}) {
            for (const JsonValue& child : optionalList(object, list)) {
                checkObjectCount(++m_objectCount, child.line());
                if (const auto id = child.find("id")) {
                    m_stated.push_back(id->integer(0, maxId));
                }
                if (list == "entities") {
                    noteParent(child);
                    noteObjects(child);
                }
            }
        }
    }

    void noteParent(const JsonValue& entity)
    {
        if (const std::optional<JsonValue> parent = entity.find("parent")) {
            KeyValues keys;
            keys.setJson("parent", parent->toText());
            if (const double id = keys.number("parent").value_or(-1); id >= 0 && id <= maxId) {
                m_stated.push_back(static_cast<Id>(id));
            }
        }
    }

    /// False when an earlier object has this stated id.
    bool take(Id id)
    {
        const auto index = static_cast<std::size_t>(std::ranges::lower_bound(m_stated, id) - m_stated.begin());
        const bool isFree = !m_taken[index];
        m_taken[index] = true;
        return isFree;
    }

    Identity identityOf(const JsonValue& object)
    {
        const double share = static_cast<double>(m_lastRank) / static_cast<double>(m_objectCount);
        m_progress.pass(parsingShare + buildingShare * share);
        const std::optional<JsonValue> stated = object.find("id");
        Id id = stated ? stated->integer(0, maxId) : noId;
        if (!stated || !take(id)) {
            while (std::ranges::binary_search(m_stated, ++m_lastGiven)) {
            }
            if (stated) {
                warn(*stated,
                     "id " + std::to_string(id) + " is used twice; this object is now " + std::to_string(m_lastGiven));
            }
            id = m_lastGiven;
        }
        return {id, ++m_lastRank};
    }

    KeyValues unknownKeysOf(const JsonValue& object, std::span<const std::string_view> known)
    {
        KeyValues unknown;
        for (const JsonValue& member : object.members()) {
            if (std::ranges::find(known, member.key()) != known.end()) {
                continue;
            }
            unknown.setJson(member.key(), member.toText());
            if (!nearestName(member.key(), known).empty()) {
                warn(member, unknownNameMessage("key", member.key(), known));
            }
        }
        return unknown;
    }

    /// A "routes" that is not a list of Brushwalk's walks is the author's own, and stays an unknown key.
    void readRoutes(const JsonValue& root)
    {
        const std::optional<JsonValue> list = root.find("routes");
        const auto isWalk = [](const JsonValue& each) { return each.isObject() && each.find("inputs"); };
        if (!list || !list->isArray() || std::ranges::none_of(list->elements(), isWalk)) {
            return;
        }
        for (const JsonValue& route : list->elements()) {
            m_loaded.map.routes.push_back({route.toText(), route.line()});
        }
        m_loaded.map.unknownKeys.erase("routes");
    }

    /// A "look" that cannot be read stays an unknown key, so that the level still opens without its lighting.
    void readLook(const JsonValue& root)
    {
        const std::optional<JsonValue> object = root.find("look");
        if (!object || !object->isObject()) {
            return;
        }
        std::vector<Problem> unread;
        Result<Look> look = readingFile(m_file, [&] { return Look::read(*object, m_loaded.map.folder, &unread); });
        for (const Problem& problem : unread) {
            m_loaded.warnings.push_back({m_file, problem.line, problem.what});
        }
        if (!look) {
            m_loaded.warnings.push_back(look.error());
        } else if (*look != Look{}) {
            unknownKeysOf(*object, lookKeys);
            m_objects.look = std::move(*look);
            m_loaded.map.unknownKeys.erase("look");
        }
    }

    /// A "game" that names none of ours is the author's own, and stays an unknown key.
    void readGame(const JsonValue& root)
    {
        KeyValues& unknown = m_loaded.map.unknownKeys;
        const std::string name = unknown.text("game").value_or("");
        if (std::ranges::count(importRules().games, name) > 0) {
            const std::string* const assumed = unknown.json("gameAssumed");
            m_objects.game = {name, assumed != nullptr && *assumed == "true"};
            unknown.erase("game");
            unknown.erase("gameAssumed");
        } else if (!nearestName(name, importRules().games).empty()) {
            warn(root.require("game"), unknownNameMessage("game", name, importRules().games));
        }
    }

    void readPlayer(const JsonValue& object)
    {
        std::vector<std::string_view> known{"preset"};
        for (const PlayerKey& key : playerKeys()) {
            known.push_back(key.name);
        }
        unknownKeysOf(object, known);
        std::vector<Problem> faults;
        m_objects.player = PlayerSettings::read(object, &faults);
        for (const Problem& fault : faults) {
            noteFault(fault.line, "the player's " + fault.what);
        }
    }

    void readMembers(const JsonValue& object, Id owner)
    {
        for (const JsonValue& brush : optionalList(object, "brushes")) {
            readBrush(brush, owner);
        }
        for (const JsonValue& patch : optionalList(object, "patches")) {
            readPatch(patch, owner);
        }
    }

    Face readFace(const JsonValue& object, const std::string& brushMaterial)
    {
        const JsonValue list = object.require("points");
        const std::vector<JsonValue> points = list.elements();
        if (points.size() != 3) {
            list.mustBe("three points");
        }
        Face face{.points = {points[0].vec3(), points[1].vec3(), points[2].vec3()},
                  .material = optionalText(object, "material", brushMaterial),
                  .quakeNumbers = quakeNumbersOf(object),
                  .unknownKeys = unknownKeysOf(object, faceKeys)};
        if (const auto surface = object.find("surface")) {
            face.surface = static_cast<Surface>(surface->choice("surface", surfaceNames));
        }
        if (const auto alignment = object.find("alignment")) {
            face.alignment = readAlignment(*alignment);
        }
        return face;
    }

    BrushShape readShape(const JsonValue& brush)
    {
        const std::string material = optionalText(brush, "material");
        const std::optional<JsonValue> box = brush.find("box");
        if (box.has_value() == brush.find("faces").has_value()) {
            for (const JsonValue& member : brush.members()) {
                const std::string_view meant = nearestName(member.key(), brushKeys);
                if (!box && (meant == "box" || meant == "faces")) {
                    member.fail(unknownNameMessage("key", member.key(), brushKeys));
                }
            }
            brush.fail(R"(a brush needs either "box" or "faces")");
        }
        if (box) {
            box->allowOnly(boxKeys);
            return BrushShape::box({box->require("min").vec3(), box->require("max").vec3()}, material);
        }
        const std::vector<JsonValue> list = optionalList(brush, "faces");
        std::vector<Face> faces;
        faces.reserve(list.size());
        for (const JsonValue& face : list) {
            faces.push_back(readFace(face, material));
        }
        return BrushShape(std::move(faces));
    }

    void readBrush(const JsonValue& object, Id owner)
    {
        Brush brush{identityOf(object), owner, readShape(object)};
        if (const auto list = object.find("contents")) {
            brush.contents = contentsFlags().read(*list);
        }
        if (const auto list = object.find("collide")) {
            brush.collide = brushCollideFlags().read(*list);
        }
        brush.unknownKeys = unknownKeysOf(object, brushKeys);
        if (const std::optional<std::string> warning = warningAbout(brush)) {
            warn(object, *warning);
        }
        m_objects.put(std::move(brush));
    }

    void readPatch(const JsonValue& object, Id owner)
    {
        Patch patch{identityOf(object), owner, optionalText(object, "material")};
        // Beside "rows", a "terrain" is the author's own key.
        if (const std::optional<JsonValue> tile = object.find("terrain"); tile && !object.find("rows")) {
            patch.terrain = readTerrainTile(*tile);
        }
        for (const JsonValue& row : patch.terrain ? std::vector<JsonValue>() : object.require("rows").elements()) {
            patch.rows.emplace_back();
            for (const JsonValue& point : row.elements()) {
                const std::vector<double> parts = point.numbers();
                if (parts.size() != 5) {
                    point.mustBe("points of five numbers: x, y, z, u and v");
                }
                patch.rows.back().push_back({{parts[0], parts[1], parts[2]}, {parts[3], parts[4]}});
            }
        }
        patch.quakeNumbers = quakeNumbersOf(object);
        patch.unknownKeys = patch.terrain ? unknownKeysOf(object, tileKeys) : unknownKeysOf(object, patchKeys);
        m_objects.put(std::move(patch));
    }

    /// After a merge several may state one id, and then an entity means the nearest in the file. Null for none.
    const Entity* containerStating(Id id, const Entity& member) const
    {
        const auto found = m_containers.find(id);
        if (found == m_containers.end()) {
            return nullptr;
        }
        const std::vector<Identity>& stating = found->second;
        auto nearest = std::ranges::lower_bound(stating, member.rank, {}, &Identity::rank);
        if (nearest == stating.end() ||
            (nearest != stating.begin() && member.rank - nearest[-1].rank <= nearest->rank - member.rank)) {
            --nearest;
        }
        return m_objects.entities.at(nearest->id).get();
    }

    /// A "parent" that names no group or layer, or would nest too deep or in a cycle, stays an unknown key.
    void adoptParents()
    {
        constexpr int deepest = 256;
        std::map<Id, Id> parents;
        for (const auto& [id, entity] : m_objects.entities) {
            const double number = entity->isLayer() ? -1 : entity->unknownKeys.number("parent").value_or(-1);
            if (const Entity* holder =
                    number >= 0 && number <= maxId ? containerStating(static_cast<Id>(number), *entity) : nullptr) {
                parents.emplace_hint(parents.end(), id, holder->id);
            }
        }
        for (const auto& [id, parent] : parents) {
            auto link = parents.find(id);
            for (int depth = 0; link != parents.end() && depth < deepest; ++depth) {
                link = parents.find(link->second);
            }
            Entity entity = *m_objects.entities.at(id);
            if (link == parents.end()) {
                entity.parent = parent;
                entity.unknownKeys.erase("parent");
            } else {
                // Its holder may have been given another id, and the old one would then name something else.
                entity.unknownKeys.setJson("parent", std::to_string(parent));
            }
            m_objects.put(std::move(entity));
        }
    }

    void readLookOnly(const JsonValue& member, const PropertyKey& key, Entity& entity)
    {
        if (key.type == PropertyKey::Type::File && member.isString()) {
            entity.properties.setJson(key.name, toJson(pathIn(m_loaded.map.folder, member.string()).string()));
        } else if (const Result<void> sound = readingFile({}, [&] { key.check(member); });
                   !sound && (!member.isString() || member.string().find_first_of("0123456789") == std::string::npos)) {
            // An imported entity has its game's numbers as text, and that is no fault.
            warn(member, entity.className + " " + std::to_string(entity.id) + ": " + sound.error().what);
        }
    }

    void readProperties(const JsonValue& object, Entity& entity)
    {
        const EntityClass& definition = entity.definition();
        std::vector<std::string_view> known{connectionsKey().name};
        std::ranges::transform(definition.keys, std::back_inserter(known), &PropertyKey::name);
        // An imported light has keys of its game's own, such as "_color".
        if (definition.name != "light") {
            unknownKeysOf(object, known);
        }
        for (const JsonValue& member : object.members()) {
            entity.properties.setJson(member.key(), member.toText());
            const PropertyKey* const key = definition.key(member.key());
            if (key == nullptr) {
                continue;
            }
            if (key->isLookOnly) {
                readLookOnly(member, *key, entity);
            } else if (key->type == PropertyKey::Type::Local || key->type == PropertyKey::Type::Mask) {
                key->check(member);
            } else if (const Result<void> sound = readingFile({}, [&] { key->check(member); }); !sound) {
                std::string what = entity.className + " " + std::to_string(entity.id) + ": " + sound.error().what;
                if (!key->isLogic) {
                    noteFault(sound.error().line, std::move(what));
                } else if (definition.form != Form::Imported || !member.isString()) {
                    m_loaded.warnings.push_back({m_file, sound.error().line, std::move(what)});
                }
            }
        }
        checkActorBox(entity, object.line());
    }

    /// For a version 1 file: an instance of a `.bwmap`, or a prop that makes no difference to play.
    static bool readsAsBuiltIn(const JsonValue& object, const Entity& entity)
    {
        const std::optional<JsonValue> properties = object.find("properties");
        if (!properties || object.find("brushes") || object.find("patches")) {
            return false;
        }
        const auto isValid = [&](const JsonValue& member) {
            const PropertyKey* const key = entity.definition().key(member.key());
            return key == nullptr || readingFile({}, [&] { key->check(member); }).has_value();
        };
        const std::optional<JsonValue> file = properties->find("file");
        return std::ranges::all_of(properties->members(), isValid) &&
               (entity.isProp() ? !properties->find("collision")
                                : file && file->isString() && hasExtension(file->string(), ".bwmap"));
    }

    void readEntity(const JsonValue& object)
    {
        Entity entity{identityOf(object), std::string(object.require("class").string()), optionalText(object, "name")};
        const std::optional<JsonValue> binding = object.find("playsAs");
        if (binding && binding->isString() &&
            (bindableClassNamed(binding->string()) != nullptr ||
             (binding->string() == playsAsItself && mayBeAuthorsClass(entity)))) {
            entity.playsAs = binding->string();
        } else if (m_isVersion1 && mayBeAuthorsClass(entity) && !readsAsBuiltIn(object, entity)) {
            entity.playsAs = playsAsItself;
            warn(object, "in a map of version 1, this " + entity.className +
                             R"( is taken for a class of your game; for the built-in one, make the "version" 2)");
        } else if (const std::string_view meant = classMistakenFor(entity.className); !meant.empty()) {
            warn(object, "unknown class " + inQuotes(entity.className) + "; did you mean " + inQuotes(meant) + "?");
        }
        if (const auto position = object.find("position")) {
            entity.position = position->point();
        }
        if (const auto yaw = object.find("yaw")) {
            entity.yaw = yaw->number();
        }
        if (const auto omitted = object.find("omitted")) {
            entity.omitted = omitted->boolean();
        }
        if (const auto properties = object.find("properties")) {
            readProperties(*properties, entity);
        }
        entity.unknownKeys = unknownKeysOf(object, entityKeys);
        if (!entity.playsAs.empty()) {
            entity.unknownKeys.erase("playsAs");
        }
        if (entity.isContainer()) {
            const std::optional<JsonValue> stated = object.find("id");
            m_containers[stated ? stated->integer(0, maxId) : entity.id].push_back({entity.id, entity.rank});
        }
        readMembers(object, entity.id);
        m_objects.put(std::move(entity));
    }

    std::string m_file;
    const Progress& m_progress;
    LoadedMap m_loaded;
    MapChange m_objects;
    bool m_isVersion1 = false;
    std::size_t m_objectCount = 0;
    /// The ids that the file states, sorted. `m_taken` has a flag for each.
    std::vector<Id> m_stated;
    std::vector<bool> m_taken;
    /// Groups and layers, by the id that the file gives them.
    std::map<Id, std::vector<Identity>> m_containers;
    Id m_lastGiven = 0;
    std::int64_t m_lastRank = 0;
};

} // namespace

std::optional<std::string> warningAbout(const Brush& brush)
{
    const auto name = [&] { return "brush " + std::to_string(brush.id); };
    if (brush.shape.solid() == nullptr) {
        return name() + " " + std::string(describe(brush.shape.fault())) + "; it is kept, but neither drawn nor hit";
    }
    const std::vector<Face>& faces = brush.shape.faces();
    const auto flat = std::ranges::find_if(faces, [](const Face& face) { return !Plane::through(face.points); });
    if (flat != faces.end()) {
        return "face " + std::to_string(flat - faces.begin()) + " of " + name() +
               " has its three points on one line, and is ignored";
    }
    return std::nullopt;
}

Result<LoadedMap> parseMap(std::string_view text, const std::string& file, const std::filesystem::path& folder,
                           const Progress& progress)
{
    const auto read = [&] {
        const JsonDocument document(text, 1, progress.stage(0, parsingShare));
        return MapReader(file, folder, progress).read(document.root());
    };
    return withinMemory(file, [&] { return readingFile(file, read); });
}

} // namespace brushwalk
