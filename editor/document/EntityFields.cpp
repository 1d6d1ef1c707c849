#include "editor/document/EntityFields.h"

#include "editor/formats/fgd/Definitions.h"
#include "editor/formats/quake/QuakeLights.h"
#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Facing.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

/// An imported light's `angle` and `mangle` make it a spotlight, and must be free to come and go as keys.
bool isTurnable(const Map& map, const Entity& entity)
{
    if (entity.definition().name.starts_with("light")) {
        return isSpotLight(entity);
    }
    return (map.markerBounds(entity) || entity.isInstance()) &&
           (hasYaw(entity) || (facesByKeys(entity) && !entity.properties.contains("rotation")));
}

template <typename Change>
void editEntity(Document& document, const QString& name, Id id, const Change& change)
{
    editEntities(document, name, std::array{id}, change);
}

} // namespace

bool hasField(const Map& map, const Entity& entity, EntityField field)
{
    switch (field) {
    case EntityField::Name:
        return true;
    case EntityField::Position:
        return map.markerBounds(entity) || entity.isInstance() ||
               (entity.position && entity.definition().form == Form::Imported);
    case EntityField::Yaw:
        return isTurnable(map, entity) && (!hasVerticalAngle(entity) || hasThreeAngles(entity));
    case EntityField::Pitch:
        return isTurnable(map, entity) && (facesByKeys(entity) || hasThreeAngles(entity));
    case EntityField::Roll:
        return isTurnable(map, entity) && hasThreeAngles(entity);
    case EntityField::LightColor:
        return isImportedLight(map, entity) && lightColorKey(entity) != "_light";
    }
    return false;
}

std::optional<EntityField> fieldFor(const Map& map, const Entity& entity, std::string_view key)
{
    // A value that the field cannot show keeps its row, where it can be corrected or removed.
    const bool isAbsent = !entity.properties.contains(key);
    std::optional<EntityField> field;
    if (key == "targetname" && !entity.isContainer() && (isAbsent || entity.properties.text(key) == nameOf(entity))) {
        field = EntityField::Name;
    } else if (key == "origin" && isAbsent) {
        field = EntityField::Position;
    } else if ((key == "angle" && isAbsent) || isFacingKey(entity, key)) {
        field = hasVerticalAngle(entity) ? EntityField::Pitch : EntityField::Yaw;
    } else if ((key == "_color" || key == "color") && key == lightColorKey(entity)) {
        field = EntityField::LightColor;
    }
    return field && hasField(map, entity, *field) ? field : std::nullopt;
}

std::span<const PropertyKey> ownKeysOf(const Map& map, const Entity& entity)
{
    return isImportedLight(map, entity) ? std::span<const PropertyKey>() : entity.definition().keys;
}

std::vector<std::string> repeatedKeysOf(const Map& map, const Entity& entity)
{
    const std::span<const PropertyKey> own = ownKeysOf(map, entity);
    std::vector<std::string> keys;
    for (const auto& [key, values] : earlierValuesOf(entity)) {
        if (entity.properties.text(key) && !fieldFor(map, entity, key) &&
            std::ranges::count(own, key, &PropertyKey::name) == 0) {
            keys.push_back(key);
        }
    }
    return keys;
}

bool hasOneRow(const Map& map, const Entity& entity, std::string_view key)
{
    // A list of connections has a form of its own.
    if (key == connectionsKey().name && entity.properties.contains(key) &&
        withProperty(entity, key, *entity.properties.json(key))) {
        return false;
    }
    return !fieldFor(map, entity, key) && std::ranges::count(repeatedKeysOf(map, entity), key) == 0;
}

std::string nameOf(const Entity& entity)
{
    return entity.isContainer() ? entity.name : entity.targetName();
}

std::vector<std::string> valuesOf(const Entity& entity, std::string_view key)
{
    std::vector<std::string> values = earlierValuesOf(entity)[std::string(key)];
    if (const std::optional<std::string> last = entity.properties.text(key)) {
        values.push_back(*last);
    }
    return values;
}

Vec3 sharedParts(const Vec3& a, const Vec3& b)
{
    return glm::mix(Vec3{mixedNumber}, a, glm::equal(a, b));
}

Vec3 filledFrom(const Vec3& mixed, const Vec3& own)
{
    return glm::mix(mixed, own, glm::isnan(mixed));
}

void setFacingAsDefined(const Map& map, Entity& entity, const Facing& facing)
{
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    const DefinedClass* const defined = facesByKeys(entity) ? definitions->describing(entity) : nullptr;
    const auto isDefined = [&](std::string_view key) { return defined != nullptr && defined->key(key) != nullptr; };
    const bool angleWillDo = (isFacingKey(entity, "angle") || isDefined("angle")) && facing.roll == 0 &&
                             (facing.pitch == 0 || std::abs(facing.pitch) == 90);
    for (const std::string_view key : {"angles", "mangle"}) {
        if (isDefined(key) && !angleWillDo && !hasThreeAngles(entity) && !entity.properties.contains(key)) {
            entity.properties.setJson(key, toJson(std::string_view("0 0 0")));
        }
    }
    setFacing(entity, facing);
}

void editEntities(Document& document, const QString& name, std::span<const Id> ids,
                  const std::function<void(Entity&)>& change)
{
    document.interruptGesture();
    MapChange changed;
    for (const Id id : ids) {
        if (const Entity* original = document.map().entity(id)) {
            Entity entity = *original;
            change(entity);
            changed.put(std::move(entity));
        }
    }
    document.edit(name, changed);
}

Result<void> moveEntities(Document& document, std::span<const Id> ids, const Vec3& position)
{
    if (!Bounds::world().contains(filledFrom(position, Vec3{0}))) {
        return refusal("the world ends " + readable(worldLimit) + " units from the origin");
    }
    editEntities(document, Document::tr("Move"), ids, [&](Entity& moved) {
        moved.position = filledFrom(position, moved.origin());
        moved.properties.erase("origin");
    });
    return {};
}

Result<void> moveEntity(Document& document, Id entity, const Vec3& position)
{
    return moveEntities(document, std::array{entity}, position);
}

void turnEntity(Document& document, Id entity, const Facing& facing)
{
    editEntity(document, Document::tr("Turn"), entity,
               [&](Entity& turned) { setFacingAsDefined(document.map(), turned, facing); });
}

void recolorLight(Document& document, Id light, Color color)
{
    editEntity(document, Document::tr("Change Colour"), light, [&](Entity& entity) { setLightColor(entity, color); });
}

void setRepeatedValue(Document& document, Id entity, const std::string& key, std::size_t index,
                      const std::optional<std::string>& value)
{
    editEntity(document, Document::tr("Change %1").arg(QString::fromStdString(key)), entity, [&](Entity& changed) {
        std::vector<std::string> values = valuesOf(changed, key);
        if (values.size() < 2 || index >= values.size()) {
            return;
        }
        if (value) {
            values[index] = *value;
        } else {
            values.erase(values.begin() + static_cast<std::ptrdiff_t>(index));
        }
        changed.properties.setJson(key, toJson(values.back()));
        values.pop_back();
        EarlierValues earlier = earlierValuesOf(changed);
        earlier[key] = std::move(values);
        setEarlierValues(changed, earlier);
    });
}

} // namespace brushwalk
