#include "editor/session/JournalFormat.h"

#include "editor/formats/Formats.h"
#include "runtime/base/FileStamp.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

#include "runtime/map/Instances.h"
#include "runtime/map/ObjectKinds.h"
#include "runtime/parts/games/GameChange.h"
#include <array>
#include <concepts>
#include <cstdint>
#include <fstream>
#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view formatName = "brushwalk-journal";
constexpr int formatVersion = 1;

/// Calls `visit(key, objects)` for the brushes, the patches and the entities.
template <typename Change, typename Visit>
void forEachKind(Change& change, const Visit& visit)
{
    visit("brushes", change.brushes);
    visit("patches", change.patches);
    visit("entities", change.entities);
}

/// Throws ReadFailure when the map has no object of that kind and id.
template <typename Object>
Object copyFrom(const Map& map, const Objects<Object>& /*kind*/, const JsonValue& id)
{
    const Object* found = nullptr;
    if constexpr (std::same_as<Object, Brush>) {
        found = map.brush(id.integer(0, maxId));
    } else if constexpr (std::same_as<Object, Patch>) {
        found = map.patch(id.integer(0, maxId));
    } else {
        found = map.entity(id.integer(0, maxId));
    }
    if (found == nullptr) {
        id.fail("object " + id.toText() + " is listed, but is not in the map");
    }
    return *found;
}

template <typename Object>
std::string ranksOf(Objects<Object> objects)
{
    std::erase_if(objects, [](const auto& entry) { return entry.second->isDerived(); });
    return jsonArray(objects, [](const auto& entry) { return toJson(entry.first) + "," + toJson(entry.second->rank); });
}

/// Empty at the end, and for a line that was cut short.
std::optional<std::string> wholeLine(std::istream& stream)
{
    std::string line;
    return std::getline(stream, line).good() ? std::optional(std::move(line)) : std::nullopt;
}

std::string requiredLine(std::istream& stream)
{
    std::optional<std::string> line = wholeLine(stream);
    if (!line) {
        throw ReadFailure(0, "cannot be read, or is cut short");
    }
    return std::move(*line);
}

JournalHead headIn(std::istream& stream)
{
    const JsonDocument line(requiredLine(stream));
    const JsonValue root = line.root();
    root.requireFormat(formatName, formatVersion);
    return {root.require("path").string(), root.require("hasFile").boolean(), root.require("source").string(),
            std::string(root.require("stamp").string())};
}

/// A map's file does not hold the ranks, by which the journal's objects take their places among the others.
void restoreOrder(Map& base, const JsonValue& line)
{
    base.folder = line.require("folder").string();
    MapChange ranked;
    forEachKind(ranked, [&](std::string_view key, const auto& objects) {
        const std::vector<JsonValue> pairs = line.require(key).elements();
        for (std::size_t index = 0; index + 1 < pairs.size(); index += 2) {
            auto object = copyFrom(base, objects, pairs[index]);
            object.rank = pairs[index + 1].integer(0, maxId);
            ranked.put(std::move(object));
        }
    });
    base.apply(ranked);
}

JournalRecord recordIn(const JsonValue& list, const std::string& mapText)
{
    const Result<LoadedMap> loose = parseMap(mapText, {});
    if (!loose) {
        throw ReadFailure(list.line() + 1, loose.error().what);
    }
    JournalRecord record;
    forEachKind(record.change, [&](std::string_view key, auto& objects) {
        for (const JsonValue& entry : list.require(key).elements()) {
            const std::vector<JsonValue> parts = entry.elements();
            if (parts.size() == 1) {
                objects[parts[0].integer(0, maxId)] = nullptr;
            } else if (parts.size() == 3) {
                auto object = copyFrom(loose->map, objects, parts[0]);
                object.rank = parts[1].integer(0, maxId);
                holderIn(object) = parts[2].integer(noId, maxId);
                record.change.put(std::move(object));
            } else {
                entry.mustBe("lists of one number or of three");
            }
        }
    });
    if (list.require("player").boolean()) {
        record.change.player = loose->map.playerSettings();
    }
    if (list.require("look").boolean()) {
        record.change.look = loose->map.look();
    }
    if (list.find("game")) {
        record.change.game = loose->map.game();
    }
    if (const auto routes = list.find("routes")) {
        record.routes.emplace();
        for (const JsonValue& route : routes->elements()) {
            record.routes->push_back({JsonDocument(route.string(), route.line()).root().toText()});
        }
    }
    return record;
}

/// Whether the entity's chain of parents has only groups and layers, and no cycle.
bool isRooted(const Map& map, const Entity& entity)
{
    const Entity* holder = &entity;
    for (std::size_t depth = 0; holder->parent != noId; ++depth) {
        const Entity* const parent = map.entity(holder->parent);
        if (parent == nullptr || !parent->isContainer() || holder->isLayer() || depth > map.entities().size()) {
            return false;
        }
        holder = parent;
    }
    return true;
}

/// Whether the objects that a change has touched are consistent, so that the map could be saved and read again.
bool holdsTogether(const Map& map, const MapChange& change)
{
    bool holds = true;
    forEachKind(change, [&](std::string_view /*key*/, const auto& objects) {
        for (const auto& [id, object] : objects) {
            const Entity* const entity = map.entity(id);
            const int users = (map.brush(id) ? 1 : 0) + (map.patch(id) ? 1 : 0) + (entity ? 1 : 0);
            const Id holder = map.holderOf(id);
            holds = holds && users <= 1 && (holder == noId || map.entity(holder) != nullptr) &&
                    (entity != nullptr ? isRooted(map, *entity) : map.membersOf(id).empty()) &&
                    (map.childrenOf(id).empty() || (entity != nullptr && entity->isContainer()));
        }
    });
    return holds;
}

Result<LoadedMap> baseIn(const fs::path& folder, const JournalHead& head)
{
    const fs::path file = folder / journalBaseName;
    if (std::error_code ignored; fs::exists(file, ignored) || head.source.empty()) {
        const Result<std::string> text = readFile(file);
        Result<LoadedMap> base = text ? parseMap(*text, file.string()) : std::unexpected(text.error());
        if (base) {
            migrateImport(base->map);
        }
        return base;
    }
    if (fileStampOf(head.source) != head.stamp) {
        return std::unexpected(Problem{head.source.string(), 0, "has changed since the edits were made to it"});
    }
    Result<LoadedMap> base = openMap(head.source);
    if (base) {
        base->map = withoutDerived(std::move(base->map));
    }
    return base;
}

} // namespace

void JournalRecord::follow(const JournalRecord& later)
{
    const auto overwrite = [](auto& objects, const auto& newer) {
        for (const auto& [id, object] : newer) {
            objects.insert_or_assign(objects.end(), id, object);
        }
    };
    overwrite(change.brushes, later.change.brushes);
    overwrite(change.patches, later.change.patches);
    overwrite(change.entities, later.change.entities);
    change.player = later.change.player ? later.change.player : change.player;
    change.look = later.change.look ? later.change.look : change.look;
    change.game = later.change.game ? later.change.game : change.game;
    if (later.routes) {
        routes = later.routes;
    }
}

void JournalRecord::applyTo(Map& map) const
{
    map.apply(change);
    map.routes = routes.value_or(map.routes);
}

std::string journalBaseText(const Map& base)
{
    // With no folder, paths are written as they stand in memory.
    return writeMap(base, {});
}

std::string journalHeadText(const JournalHead& head, const Map& base)
{
    JsonObject first;
    first.add("format", formatName).add("version", formatVersion).add("path", head.path.string());
    first.add("hasFile", head.hasFile).add("source", head.source.string()).add("stamp", head.stamp);
    JsonObject second;
    second.add("folder", base.folder.string()).addRaw("brushes", ranksOf(base.brushes()));
    second.addRaw("patches", ranksOf(base.patches())).addRaw("entities", ranksOf(base.entities()));
    return first.text() + "\n" + second.text() + "\n";
}

std::string journalRecordText(const JournalRecord& record)
{
    // The objects go into a map of their own, cut loose from holders that it may lack.
    MapChange loose{.player = record.change.player, .look = record.change.look, .game = record.change.game};
    JsonObject list;
    forEachKind(record.change, [&](std::string_view key, const auto& objects) {
        list.addRaw(key, jsonArray(objects, [&](const auto& entry) {
                        if (!entry.second || entry.second->isDerived()) {
                            return jsonArray(std::array{entry.first});
                        }
                        auto object = *entry.second;
                        const std::array numbers{object.id, object.rank, std::exchange(holderIn(object), noId)};
                        loose.put(std::move(object));
                        return jsonArray(numbers);
                    }));
    });
    list.add("player", loose.player.has_value()).add("look", loose.look.has_value());
    if (loose.game) {
        list.add("game", true);
    }
    if (record.routes) {
        list.addRaw("routes", jsonArray(*record.routes, [](const PinnedWalk& route) { return toJson(route.json); }));
    }
    Map map;
    map.apply(loose);
    std::string mapText = writeMap(map);
    std::erase(mapText, '\n');
    return list.text() + "\n" + mapText + "\n";
}

Result<JournalHead> readJournalHead(const fs::path& folder)
{
    std::ifstream stream(folder / journalName, std::ios::binary);
    return readingFile((folder / journalName).string(), [&] { return headIn(stream); });
}

Result<Journal> readJournal(const fs::path& folder)
{
    const std::string file = (folder / journalName).string();
    std::ifstream stream(file, std::ios::binary);
    const Result<JournalHead> head = readingFile(file, [&] { return headIn(stream); });
    Result<LoadedMap> base = head ? baseIn(folder, *head) : std::unexpected(head.error());
    if (!base) {
        return std::unexpected(base.error());
    }
    Journal journal{*head, std::move(base->map)};
    const Result<void> ordered =
        readingFile(file, [&] { restoreOrder(journal.base, JsonDocument(requiredLine(stream), 2).root()); });
    if (!ordered) {
        return std::unexpected(ordered.error());
    }
    const Result<void> whole = readingFile(file, [&] {
        Map map = journal.base;
        // The records since the map was last consistent: one edit may take several.
        JournalRecord pending;
        int firstPending = 3;
        for (int line = 3;; line += 2) {
            const std::optional<std::string> list = wholeLine(stream);
            const std::optional<std::string> mapText = wholeLine(stream);
            if (!list || !mapText) {
                break;
            }
            const JournalRecord record = recordIn(JsonDocument(*list, line).root(), *mapText);
            map.apply(record.change);
            pending.follow(record);
            if (holdsTogether(map, pending.change)) {
                journal.edits.follow(std::exchange(pending, {}));
                firstPending = line + 2;
            }
        }
        if (!pending.empty()) {
            throw ReadFailure(firstPending, "the edits from here on do not fit the map");
        }
    });
    if (!whole) {
        journal.damage = whole.error();
    }
    return journal;
}

} // namespace brushwalk
