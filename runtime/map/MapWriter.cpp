#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Paths.h"
#include "runtime/map/Lights.h"
#include "runtime/map/MapFileProgress.h"
#include "runtime/map/Merging.h"
#include "runtime/map/TerrainFile.h"

#include <concepts>
#include <map>
#include <vector>

namespace brushwalk {
namespace {

JsonObject& addAll(JsonObject& object, const KeyValues& values)
{
    for (const KeyValues::Entry& entry : values.entries()) {
        object.addRaw(entry.key, entry.json);
    }
    return object;
}

template <typename Value>
void addUnless(JsonObject& object, std::string_view key, const Value& value, const Value& usual = {})
{
    if (value != usual) {
        object.add(key, value);
    }
}

void addQuakeNumbers(JsonObject& object, const std::vector<double>& numbers)
{
    if (!numbers.empty()) {
        object.addRaw("quake", jsonArray(numbers));
    }
}

std::string writeAlignment(const Alignment& alignment)
{
    JsonObject object;
    object.add("u", alignment.uAxis).add("v", alignment.vAxis);
    addUnless(object, "offset", alignment.offset, Vec2{0});
    addUnless(object, "scale", alignment.scale, Vec2{1});
    addUnless(object, "rotation", alignment.rotation);
    addUnless(object, "inImages", alignment.inImages);
    return object.text();
}

std::string writeFace(const Face& face)
{
    JsonObject object;
    object.addRaw("points", jsonArray(face.points));
    addUnless(object, "material", face.material);
    addUnless(object, "surface", surfaceNames.at(static_cast<std::size_t>(face.surface)), surfaceNames[0]);
    if (face.alignment) {
        object.addRaw("alignment", writeAlignment(*face.alignment));
    }
    addQuakeNumbers(object, face.quakeNumbers);
    return addAll(object, face.unknownKeys).text();
}

std::string writeBrush(const Brush& brush, int depth)
{
    JsonObject object;
    object.add("id", brush.id);
    if (brush.contents != contents::solid) {
        object.addRaw("contents", contentsFlags().toJson(brush.contents));
    }
    if (brush.collide) {
        object.addRaw("collide", brushCollideFlags().toJson(*brush.collide));
    }
    addAll(object, brush.unknownKeys);
    if (const std::optional<Bounds> box = brush.shape.asBox()) {
        addUnless(object, "material", brush.shape.faces().front().material);
        return object.add("box", *box).text();
    }
    std::vector<std::string> faces;
    faces.reserve(brush.shape.faces().size());
    for (const Face& face : brush.shape.faces()) {
        faces.push_back(writeFace(face));
    }
    return object.addRaw("faces", jsonLines(faces, depth)).text();
}

std::string writePatch(const Patch& patch, int depth)
{
    JsonObject object;
    object.add("id", patch.id);
    addUnless(object, "material", patch.material);
    addQuakeNumbers(object, patch.quakeNumbers);
    if (patch.terrain) {
        return addAll(object, patch.unknownKeys).addRaw("terrain", writeTerrainTile(*patch.terrain, depth)).text();
    }
    std::vector<std::string> rows;
    rows.reserve(patch.rows.size());
    for (const std::vector<Patch::ControlPoint>& row : patch.rows) {
        rows.push_back(jsonArray(row, [](const Patch::ControlPoint& point) {
            return jsonArray(std::array{point.position.x, point.position.y, point.position.z, point.uv.x, point.uv.y});
        }));
    }
    return addAll(object, patch.unknownKeys).addRaw("rows", jsonLines(rows, depth)).text();
}

/// The earliest that can hold the map.
int versionFor(const Map& map)
{
    if (usesLightOfVersion3(map)) {
        return 3;
    }
    const bool placesFiles = std::ranges::any_of(map.entities(), [](const auto& entry) {
        const Entity& entity = *entry.second;
        return entity.isInstance() || entity.isProp();
    });
    return placesFiles || map.terrainTileCount() > 0 ? 2 : 1;
}

std::size_t objectCountOf(const Map& map)
{
    return map.brushes().size() + map.patches().size() + map.entities().size() - map.derivedCount();
}

struct WrittenCount {
    /// Throws ReadFailure once the progress says to stop.
    void addOne()
    {
        if (!progress(shareOf(done++, all))) {
            throw ReadFailure(0, "the writing was cancelled");
        }
    }

    const Progress& progress;
    std::size_t all = 0;
    std::size_t done = 0;
};

/// The JSON of each object, by owner.
using MemberTexts = std::map<Id, std::vector<std::string>>;

template <typename Object, typename Write>
MemberTexts writeByOwner(const Objects<Object>& objects, const Write& write, WrittenCount& written)
{
    std::map<Id, std::vector<const Object*>> lists;
    for (const Object* object : inFileOrder(objects)) {
        if (!object->isDerived()) {
            lists[object->owner].push_back(object);
        }
    }
    MemberTexts texts;
    for (auto& [owner, list] : lists) {
        if constexpr (std::same_as<Object, Brush>) {
            orderForMerging(list);
        }
        std::vector<std::string>& lines = texts[owner];
        lines.reserve(list.size());
        for (const Object* object : list) {
            written.addOne();
            lines.push_back(write(*object, owner == noId ? 2 : 3));
        }
    }
    return texts;
}

void addMembers(JsonObject& object, std::string_view key, const MemberTexts& texts, Id owner)
{
    if (const auto found = texts.find(owner); found != texts.end()) {
        object.addRaw(key, jsonLines(found->second, owner == noId ? 1 : 2));
    }
}

KeyValues propertiesWritten(const Entity& entity, const std::filesystem::path& folder)
{
    KeyValues properties = entity.properties;
    for (const PropertyKey& key : entity.definition().keys) {
        if (const auto path = key.type == PropertyKey::Type::File ? properties.text(key.name) : std::nullopt) {
            properties.setJson(key.name, toJson(pathFrom(folder, *path)));
        }
    }
    return properties;
}

JsonObject entityWithoutMembers(const Entity& entity, const std::filesystem::path& folder)
{
    JsonObject object;
    object.add("id", entity.id).add("class", entity.className);
    addUnless(object, "playsAs", entity.playsAs);
    addUnless(object, "name", entity.name);
    addUnless(object, "parent", entity.parent, noId);
    addUnless(object, "position", entity.position);
    addUnless(object, "yaw", entity.yaw);
    addUnless(object, "omitted", entity.omitted);
    if (!entity.properties.empty()) {
        JsonObject properties;
        object.addRaw("properties", addAll(properties, propertiesWritten(entity, folder)).text());
    }
    KeyValues unknown = entity.unknownKeys;
    if (entity.parent != noId) {
        unknown.erase("parent");
    }
    if (!entity.playsAs.empty()) {
        unknown.erase("playsAs");
    }
    return addAll(object, unknown);
}

std::string textOf(const Map& map, const std::filesystem::path& folder, const Progress& progress)
{
    WrittenCount written{progress, objectCountOf(map)};
    MemberTexts brushes = writeByOwner(map.brushes(), writeBrush, written);
    brushes.try_emplace(noId);
    const MemberTexts patches = writeByOwner(map.patches(), writePatch, written);

    std::vector<const Entity*> ordered = inFileOrder(map.entities());
    std::erase_if(ordered, [](const Entity* entity) { return entity->isDerived(); });
    orderForMerging(ordered, map);
    std::vector<std::string> entities;
    entities.reserve(ordered.size());
    for (const Entity* entity : ordered) {
        written.addOne();
        JsonObject object = entityWithoutMembers(*entity, folder);
        addMembers(object, "brushes", brushes, entity->id);
        addMembers(object, "patches", patches, entity->id);
        entities.push_back(object.text());
    }

    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", mapFormatName).add("version", versionFor(map)).addRaw("player", map.ownPlayer().toJson());
    KeyValues unknown = map.unknownKeys;
    if (!map.ownGame().name.empty()) {
        root.add("game", map.ownGame().name);
        addUnless(root, "gameAssumed", map.ownGame().isAssumed);
        unknown.erase("game");
        unknown.erase("gameAssumed");
    }
    if (map.look() != Look{}) {
        root.addRaw("look", map.look().toJson(folder));
        unknown.erase("look");
    }
    addAll(root, unknown);
    addMembers(root, "brushes", brushes, noId);
    addMembers(root, "patches", patches, noId);
    root.addRaw("entities", jsonLines(entities, 1));
    if (!map.routes.empty()) {
        std::vector<std::string> routes;
        std::ranges::transform(map.routes, std::back_inserter(routes), &PinnedWalk::json);
        root.addRaw("routes", jsonLines(routes, 1));
    }
    return root.text();
}

} // namespace

std::string writeMap(const Map& map)
{
    return writeMap(map, map.folder);
}

std::string writeMap(const Map& map, const std::filesystem::path& folder)
{
    return textOf(map, folder, {});
}

Result<std::string> mapTextFor(const Map& map, const std::filesystem::path& path, const Progress& progress)
{
    Result<std::string> result = readingFile(path.string(), [&] {
        checkObjectCount(objectCountOf(map), 0);
        std::string text = textOf(map, folderOf(path), progress);
        if (text.size() > maxFileBytes ||
            (text.size() > maxJsonValues && JsonDocument::countValues(text) > maxJsonValues)) {
            throw ReadFailure(0, "it would be too large to open again");
        }
        return text;
    });
    if (!result) {
        result.error().what.insert(0, "cannot be written: ");
    }
    return result;
}

} // namespace brushwalk
