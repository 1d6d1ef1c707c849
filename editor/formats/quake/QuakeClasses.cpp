#include "editor/formats/quake/QuakeClasses.h"

#include "editor/formats/quake/QuakeLights.h"
#include "editor/formats/quake/QuakeText.h"
#include "editor/formats/quake/QuakeValues.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/Facing.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"

#include "editor/formats/quake/ClassTranslation.h"
#include <utility>

namespace brushwalk {
namespace {

/// Writes the earlier values of a repeated key before its last value.
void addEarlierValues(const Entity& entity, QuakeEntity& written)
{
    EarlierValues earlier = earlierValuesOf(entity);
    if (earlier.empty()) {
        return;
    }
    // TrenchBroom takes a key's first value, which would hide a move or a turn.
    for (const auto& [key, imported] : {std::pair("origin", asWritten::origin), std::pair("angle", asWritten::angle)}) {
        if (const std::optional<std::string> text = entity.unknownKeys.text(imported);
            text && *text != written.value(key)) {
            earlier.erase(key);
        }
    }
    for (auto& [key, last] : std::exchange(written.keys, {})) {
        for (std::string& value : earlier[key]) {
            written.keys.emplace_back(key, std::move(value));
        }
        written.keys.emplace_back(std::move(key), std::move(last));
    }
}

/// Whether its yaw has to be written, since no key that it has kept says the same.
bool needsAngle(const Entity& entity, const QuakeEntity& written)
{
    if (hasYaw(entity)) {
        const double turn = wrapDegrees(entity.yaw - yawFrom(written.value("angle"), written.value("angles")));
        return entity.unknownKeys.contains(asWritten::angle) || std::abs(turn) > 1e-6;
    }
    return entity.position && entity.yaw != 0 && entity.definition().form == Form::Imported &&
           !entity.definition().name.starts_with("light") && !hasFacingKey(entity);
}

QuakeEntity asItIs(const Entity& entity, const GameProfile& game, Losses& losses)
{
    QuakeEntity written;
    if (!entity.className.empty()) {
        written.set("classname", entity.className);
    }
    for (const KeyValues::Entry& property : entity.properties.entries()) {
        if (property.key != "classname") {
            written.keys.emplace_back(property.key, textOfProperty(entity, property));
        }
    }
    if (!entity.name.empty() && !entity.isContainer()) {
        if (const std::string_view typed = written.value(game.nameKey); !typed.empty() && typed != entity.name) {
            losses.note(R"(An entity's name takes the place of its "targetname")", entity);
        }
        written.set(game.nameKey, entity.name);
    }
    // An origin that could not be read is still among the properties.
    if (const bool placed = entity.position || entity.role() == Role::Spawn;
        placed && !(written.has("origin") && originText(entity, game) == "0 0 0")) {
        written.set("origin", originText(entity, game));
    }
    if (needsAngle(entity, written)) {
        written.set("angle", angleText(entity));
    }
    addEarlierValues(entity, written);
    if (!std::ranges::all_of(written.keys, [](const auto& key) { return fitsQuakeText(key.first + key.second); })) {
        losses.note("A value cannot hold a line break, which is written as \\n", entity);
    }
    return written;
}

/// The games end a value at any quotation mark.
void replaceQuotationMarks(const Entity& entity, QuakeEntity& written, Losses& losses)
{
    for (auto& [key, value] : written.keys) {
        if (value.contains('"') && !entity.unknownKeys.contains(asWritten::escapes)) {
            std::ranges::replace(value, '"', '\'');
            losses.note("A value cannot hold a quotation mark, which is written as '", entity);
        }
    }
}

} // namespace

QuakeStandIn QuakeClasses::standInFor(const Entity& entity) const
{
    QuakeStandIn result{asItIs(entity, m_game, m_losses)};
    const EntityClass& definition = entity.definition();
    const bool isOurs = definition.name == "light"
                            ? !isImportedLight(m_map, entity)
                            : definition.form != Form::Imported && !entity.isContainer() &&
                                  entity.unknownKeys.text(asWritten::className) != entity.className;
    if (!Properties(entity).connections().empty()) {
        m_losses.note(std::string(m_game.title) + " has no connections, so these do nothing in the game", entity);
    }
    if (isOurs) {
        const PartSource source{m_map, m_names, entity};
        translate(source, m_game, m_losses, result);
        // Such a game finds an entity's brushes by the model of its name.
        if (m_game.hasRotations && (result.volume || !m_map.membersOf(entity.id).empty())) {
            const std::string name =
                entity.name.empty() ? entity.className + "_" + std::to_string(entity.id) : entity.name;
            result.entity.set(m_game.nameKey, name);
            result.entity.set("model", name);
        }
        for (const KeyValues::Entry& property : entity.properties.entries()) {
            if (definition.key(property.key) == nullptr && property.key != "targetname" &&
                result.entity.value(property.key) != textOfProperty(entity, property)) {
                m_losses.note("The key " + inQuotes(property.key) +
                                  " is overwritten to match the entity's behaviour in Brushwalk",
                              entity);
            }
        }
    }
    replaceQuotationMarks(entity, result.entity, m_losses);
    return result;
}

} // namespace brushwalk
