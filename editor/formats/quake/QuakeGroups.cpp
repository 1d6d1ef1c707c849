#include "editor/formats/quake/QuakeGroups.h"

#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/Hasher.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr std::string_view groupKey = "_tb_group";
constexpr std::string_view layerKey = "_tb_layer";
constexpr std::string_view linkKey = "_tb_linked_group_id";
constexpr std::string_view transformationKey = "_tb_transformation";
constexpr std::string_view omitKey = "_tb_layer_omit_from_export";
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> layerFlags{
    {{"hidden", "_tb_layer_hidden"}, {"locked", "_tb_layer_locked"}}};
constexpr std::string_view noTransformation = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";

/// Removes the property, and returns its text.
std::optional<std::string> take(Entity& entity, std::string_view key)
{
    std::optional<std::string> text = entity.properties.text(key);
    entity.properties.erase(key);
    return text;
}

void keepAside(Entity& entity, std::string_view key, std::string_view aside)
{
    if (const std::optional<std::string> text = take(entity, key)) {
        entity.unknownKeys.setJson(aside, toJson(*text));
    }
}

bool takeIfSet(Entity& entity, std::string_view key)
{
    return entity.properties.text(key) == "1" && take(entity, key);
}

/// A linked group's `frame`, from a matrix of four rows in Quake's axes; empty for any other text.
std::string frameFrom(std::string_view transformation)
{
    const std::optional<std::vector<double>> cells = parseNumbers(transformation, 16);
    if (!cells) {
        return {};
    }
    const auto column = [&](int index) {
        return rounded(fromQuakeAxes({(*cells)[index], (*cells)[index + 4], (*cells)[index + 8]}));
    };
    return jsonArray(std::array{column(0), column(2), -column(1) + 0.0, column(3)});
}

std::string transformationOf(const Entity& group)
{
    const std::string* const frame = group.properties.json("frame");
    std::string written = group.unknownKeys.text(asWritten::transformation).value_or("");
    if (frame == nullptr) {
        const bool stillSays = written.empty() || frameFrom(written) == frameFrom(noTransformation);
        return stillSays || !group.properties.contains("link") ? written : std::string(noTransformation);
    }
    if (*frame == frameFrom(written)) {
        return written;
    }
    const auto matrix = [&] {
        const JsonDocument document(*frame);
        const std::vector<JsonValue> parts = document.root().elements();
        if (parts.size() != 4) {
            return std::string();
        }
        std::vector<double> cells;
        for (int row = 0; row < 3; ++row) {
            for (const Vec3& column : {parts[0].vec3(), -parts[2].vec3(), parts[1].vec3(), parts[3].vec3()}) {
                cells.push_back(toQuakeAxes(column)[row]);
            }
        }
        return numbersText(cells) + " 0 0 0 1";
    };
    return readingFile({}, matrix).value_or("");
}

void makeContainer(Entity& entity)
{
    entity.className = take(entity, "_tb_type") == layerKey ? "layer" : "group";
    entity.name = take(entity, "_tb_name").value_or("");
    keepAside(entity, "_tb_id", asWritten::groupId);
    if (entity.isGroup()) {
        keepAside(entity, linkKey, asWritten::link);
        keepAside(entity, transformationKey, asWritten::transformation);
        return;
    }
    entity.omitted = takeIfSet(entity, omitKey);
    for (const auto& [ours, theirs] : layerFlags) {
        if (takeIfSet(entity, theirs)) {
            entity.properties.setJson(ours, "true");
        }
    }
}

/// TrenchBroom also gives a link id to a group without copies. Only groups that share one are linked here.
void linkTwins(std::vector<Entity>& entities)
{
    std::map<std::string, std::vector<Entity*>> twins;
    for (Entity& entity : entities) {
        if (const std::string link = entity.unknownKeys.text(asWritten::link).value_or(""); !link.empty()) {
            twins[link].push_back(&entity);
        }
    }
    std::erase_if(twins, [](const auto& entry) { return entry.second.size() < 2; });
    for (const auto& [link, groups] : twins) {
        for (Entity* group : groups) {
            group->properties.setJson("link", toJson(groups.front()->id));
            const std::string frame = frameFrom(group->unknownKeys.text(asWritten::transformation).value_or(""));
            if (!frame.empty() && frame != frameFrom(noTransformation)) {
                group->properties.setJson("frame", frame);
            }
        }
    }
}

/// A parent that does not exist, or would nest too deep or in a cycle, stays a plain key.
void adoptParents(std::vector<Entity>& entities, const std::map<std::string, const Entity*>& containers)
{
    constexpr int deepest = 255;
    std::map<const Entity*, std::pair<const Entity*, std::string_view>> stated;
    for (const Entity& entity : entities) {
        for (const std::string_view key : {groupKey, layerKey}) {
            const auto found = containers.find(entity.properties.text(key).value_or(""));
            if (found != containers.end() && !entity.isLayer() && entity.className != "worldspawn") {
                stated.try_emplace(&entity, found->second, key);
            }
        }
    }
    for (Entity& entity : entities) {
        const auto own = stated.find(&entity);
        auto step = own;
        for (int depth = 0; step != stated.end() && depth < deepest; ++depth) {
            step = stated.find(step->second.first);
        }
        if (own != stated.end() && step == stated.end()) {
            entity.parent = own->second.first->id;
            entity.properties.erase(own->second.second);
        }
    }
}

/// Shaped like the identifiers that TrenchBroom makes, and the same each time that a map is written.
std::string newLinkName(const Entity& group, const Map& map)
{
    Hasher hasher;
    hasher.addAll(group.name, map.boundsOfMembers(group.id).size());
    const std::string digits = hexDigits(hasher.value()) + hexDigits(group.id);
    return "{" + digits.substr(0, 8) + "-" + digits.substr(8, 4) + "-" + digits.substr(12, 4) + "-" +
           digits.substr(16, 4) + "-" + digits.substr(20) + "}";
}

} // namespace

void adoptTrenchBroomGroups(std::vector<Entity>& entities)
{
    std::map<std::string, const Entity*> containers;
    for (Entity& entity : entities) {
        const std::string type = entity.properties.text("_tb_type").value_or("");
        const std::string id = entity.properties.text("_tb_id").value_or("");
        if (entity.className == "func_group" && (type == groupKey || type == layerKey) && !id.empty()) {
            makeContainer(entity);
            containers.try_emplace(id, &entity);
        }
    }
    linkTwins(entities);
    adoptParents(entities, containers);
    // Worldspawn is the default layer.
    const auto world = std::ranges::find(entities, "worldspawn", &Entity::className);
    if (world != entities.end() && world->properties.text(omitKey) == "1") {
        for (Entity& entity : entities) {
            entity.omitted = entity.omitted || (entity.parent == noId && !entity.isLayer());
        }
    }
}

TrenchBroomGroups::TrenchBroomGroups(const Map& map) : m_map(map)
{
    // A copy of a group has its original's id and link as written, which only the first may keep.
    std::set<std::string> ids;
    std::set<std::string> links;
    std::map<double, std::string> linkNames;
    std::vector<const Entity*> unnumbered;
    for (const Entity* entity : inFileOrder(map.entities())) {
        if (!entity->isContainer()) {
            continue;
        }
        const std::string id = entity->unknownKeys.text(asWritten::groupId).value_or("");
        if (!id.empty() && ids.insert(id).second) {
            m_ids[entity->id] = id;
        } else {
            unnumbered.push_back(entity);
        }
        const std::optional<double> link = entity->properties.number("link");
        if (link && linkNames.contains(*link)) {
            m_links[entity->id] = linkNames[*link];
            continue;
        }
        const std::string name = entity->unknownKeys.text(asWritten::link).value_or("");
        if (const bool isFree = !name.empty() && links.insert(name).second; isFree || link) {
            m_links[entity->id] = isFree ? name : newLinkName(*entity, map);
        }
        if (link) {
            linkNames[*link] = m_links[entity->id];
        }
    }
    int last = 0;
    const auto unusedId = [&] {
        while (ids.contains(std::to_string(++last))) {
        }
        return std::to_string(last);
    };
    for (const Entity* entity : unnumbered) {
        m_ids[entity->id] = unusedId();
    }
}

void TrenchBroomGroups::describe(const Entity& container, QuakeEntity& written) const
{
    const auto others =
        std::exchange(written.keys, {{"classname", "func_group"},
                                     {"_tb_type", std::string(container.isLayer() ? layerKey : groupKey)},
                                     {"_tb_name", container.name.empty() ? "Unnamed" : container.name},
                                     {"_tb_id", m_ids.at(container.id)}});
    std::ranges::copy_if(others, std::back_inserter(written.keys), [&](const auto& entry) {
        return !written.has(entry.first) && entry.first != "link" && entry.first != "frame";
    });
    if (const auto link = m_links.find(container.id); link != m_links.end()) {
        written.set(linkKey, link->second);
    }
    if (std::string transformation = transformationOf(container); !transformation.empty()) {
        written.set(transformationKey, std::move(transformation));
    }
    if (!container.isLayer()) {
        return;
    }
    for (const auto& [ours, theirs] : layerFlags) {
        if (written.value(ours) == "1") {
            written.set(theirs, "1");
        }
        written.erase(ours);
    }
    if (container.omitted) {
        written.set(omitKey, "1");
    }
}

void TrenchBroomGroups::putInto(Id container, QuakeEntity& written) const
{
    if (const auto id = m_ids.find(container); id != m_ids.end()) {
        const bool isLayer = m_map.entity(container)->isLayer();
        written.erase(isLayer ? groupKey : layerKey);
        written.set(isLayer ? layerKey : groupKey, id->second);
    }
}

} // namespace brushwalk
