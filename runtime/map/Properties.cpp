#include "runtime/map/Properties.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Flags.h"
#include "runtime/map/Look.h"

#include "runtime/base/Text.h"
#include <algorithm>
#include <sstream>

namespace brushwalk {
namespace {

std::string fallbackOf(const PropertyKey& key, const Vec3& size)
{
    if (key.fallbackFor != nullptr) {
        return toJson(key.fallbackFor(size));
    }
    return key.type == PropertyKey::Type::Choice ? toJson(key.choices.front()) : std::string(key.fallback);
}

Result<void> checked(const PropertyKey& key, const std::string& json)
{
    // The value is parsed as a member of an object, so that a message can name its key.
    return readingFile(
        {}, [&] { key.check(JsonDocument(JsonObject().addRaw(key.name, json).text()).root().require(key.name)); });
}

Result<Entity> ifSound(Entity entity)
{
    return readingFile({}, [&] {
        checkActorBox(entity, 0);
        return std::move(entity);
    });
}

} // namespace

const PropertyKey& Properties::keyNamed(std::string_view name) const
{
    const PropertyKey* const key = m_entity.definition().key(name);
    if (key == nullptr) {
        throw std::logic_error(m_entity.className + " has no property " + std::string(name));
    }
    return *key;
}

template <typename Read>
auto Properties::read(std::string_view name, const Read& convert) const
{
    const PropertyKey& key = keyNamed(name);
    const std::string* const given = m_entity.properties.json(name);
    const JsonDocument document(given != nullptr && checked(key, *given) ? *given : fallbackOf(key, m_size));
    return convert(document.root());
}

std::string Properties::json(std::string_view name) const
{
    return read(name, [](const JsonValue& value) { return value.toText(); });
}

double Properties::number(std::string_view name) const
{
    return read(name, [](const JsonValue& value) { return value.number(); });
}

Vec3 Properties::vector(std::string_view name) const
{
    return read(name, [](const JsonValue& value) { return value.vec3(); });
}

bool Properties::isOn(std::string_view name) const
{
    return read(name, [](const JsonValue& value) { return value.boolean(); });
}

std::string Properties::text(std::string_view name) const
{
    const std::vector<std::string_view>& choices = keyNamed(name).choices;
    return read(name, [&](const JsonValue& value) {
        return std::string(choices.empty() ? value.string() : choices[value.choice(name, choices)]);
    });
}

std::uint32_t Properties::mask(std::string_view name) const
{
    return read(name, readUserFlags);
}

std::vector<Vec3> Properties::path(std::string_view name) const
{
    return read(name, [](const JsonValue& list) {
        std::vector<Vec3> points;
        std::ranges::transform(list.elements(), std::back_inserter(points), &JsonValue::vec3);
        return points;
    });
}

std::vector<Sphere> Properties::spheres(std::string_view name) const
{
    return read(name, [](const JsonValue& list) {
        std::vector<Sphere> all;
        for (const JsonValue& sphere : list.elements()) {
            all.push_back({sphere.require("center").vec3(), sphere.require("radius").number()});
        }
        return all;
    });
}

Color Properties::color(std::string_view name) const
{
    return read(name, readColor);
}

std::vector<Need> Properties::needs() const
{
    const bool isGiven = m_entity.properties.contains("needs") && m_entity.definition().key("needs") != nullptr;
    return isGiven ? read("needs", readNeeds) : std::vector<Need>();
}

std::vector<Connection> Properties::connections() const
{
    return m_entity.properties.contains("connections") ? read("connections", readConnections)
                                                       : std::vector<Connection>();
}

Renames Properties::wiring() const
{
    return m_entity.properties.contains("wiring") && m_entity.isInstance() ? read("wiring", readWiring) : Renames();
}

bool Properties::matters(const PropertyKey& key) const
{
    if (!key.condition.key.empty() && key.condition.choices.empty()) {
        return m_entity.properties.contains(key.condition.key);
    }
    return key.condition.key.empty() || std::ranges::count(key.condition.choices, text(key.condition.key)) > 0;
}

void checkActorBox(const Entity& entity, int line)
{
    if (entity.role() != Role::Actor) {
        return;
    }
    if (const Properties given(entity); !glm::all(glm::lessThan(given.vector("mins"), given.vector("maxs")))) {
        throw ReadFailure(line, R"(an actor's "mins" must be below its "maxs" on every axis)");
    }
}

Result<Entity> withProperty(Entity entity, std::string_view key, const std::string& json)
{
    if (const PropertyKey* known = entity.definition().key(key)) {
        if (const Result<void> sound = checked(*known, json); !sound) {
            return std::unexpected(sound.error());
        }
    }
    entity.properties.setJson(key, json);
    return ifSound(std::move(entity));
}

Result<Entity> withoutProperty(Entity entity, std::string_view key)
{
    entity.properties.erase(key);
    return ifSound(std::move(entity));
}

std::string inventoryNameOf(const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    if (definition.behaviour == Behaviour::StockKey) {
        const std::string name = lowerCase(entity.className);
        if (name == "item_key1" || name == "item_key2") {
            return name == "item_key1" ? "silver key" : "gold key";
        }
        return entity.properties.text("puzzle_id").value_or(entity.properties.text("inv_name").value_or(name));
    }
    if (definition.behaviour != Behaviour::Item) {
        return {};
    }
    const std::string given = Properties(entity).text("item");
    return !given.empty() ? given : (entity.targetName().empty() ? "item" : entity.targetName());
}

ItemLook::ItemLook(const Entity& item)
{
    if (item.definition().behaviour == Behaviour::StockKey) {
        color = inventoryNameOf(item) == "silver key" ? Color{190, 205, 235} : Color{250, 196, 48};
        return;
    }
    const Properties given(item);
    const std::string named = given.text("shape");
    shape = named == "gem" ? Shape::Gem : (named == "coin" ? Shape::Coin : Shape::Key);
    color = given.color("color");
    scale = given.number("scale");
}

ActorShape::ActorShape(const Entity& actor) : stance{.offset = actor.origin(), .turn = turnAbout(worldUp, actor.yaw)}
{
    const Properties given(actor);
    const double scale = given.number("scale");
    box = {given.vector("mins") * scale, given.vector("maxs") * scale};
    for (const Sphere& sphere : given.spheres("spheres")) {
        spheres.push_back({sphere.center * scale, sphere.radius * scale});
    }
}

Bounds ActorShape::boundsAfter(const Pose& pose) const
{
    Bounds all = Bounds::none();
    for (const Sphere& sphere : spheres) {
        all.include(Bounds::around(pose.apply(stance.apply(sphere.center)), sphere.radius));
    }
    for (int corner = 0; corner < 8 && spheres.empty(); ++corner) {
        all.include(pose.apply(stance.apply(box.corner(corner))));
    }
    return all;
}

SignShape::SignShape(const Entity& sign) : stance{.offset = sign.origin(), .turn = turnAbout(worldUp, sign.yaw)}
{
    const Properties given(sign);
    lineHeight = given.number("size");
    std::size_t widest = 1;
    std::istringstream text(given.text("text"));
    for (std::string line; std::getline(text, line, '|');) {
        const auto startsLetter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
        widest = std::max(widest, static_cast<std::size_t>(std::ranges::count_if(line, startsLetter)));
        lines.push_back(std::move(line));
    }
    // The size is estimated without a font, so that the plate is the same on every machine.
    const Vec3 half = Vec3{0.45 * static_cast<double>(widest) + 0.8, static_cast<double>(lines.size()) + 0.3, 0.08} *
                      (lineHeight / 2);
    plate = {-half, half};
}

} // namespace brushwalk
