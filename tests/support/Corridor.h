#pragma once

#include "runtime/base/JsonWriter.h"
#include "tests/support/Levels.h"

#include <QStringList>

namespace brushwalk::test {

/// A floor with a row of entities along -Z, 200 apart, which a walk straight ahead from the origin meets in turn.
///
/// Entities are separated by semicolons. Each is its class, a name or `-`, and the members of its properties, with
/// apostrophes for quotation marks. One whose class starts with `~` stands aside, out of the walk's way.
inline Map corridorWith(const QString& entities, std::string_view preset = "default")
{
    Map map = floorOnly(preset);
    double z = 0;
    for (const QString& entity : entities.split(';')) {
        const QString word = entity.trimmed().section(' ', 0, 0);
        const std::string className = QString(word).remove('~').toStdString();
        const std::string name = entity.trimmed().section(' ', 1, 1).remove('-').toStdString();
        const std::string properties = entity.trimmed().section(' ', 2).replace('\'', '"').toStdString();
        const EntityClass& definition = entityClassNamed(className);
        const bool isPoint = definition.canBePoint() || definition.role == Role::Marker;
        const Vec3 place{word.startsWith('~') ? 900 : 0, 0, z -= 200};
        // A button is a plate in the floor, and a platform a low step.
        const double height = className == "button" || className == "platform" ? 4 : 200;
        const bool floats = definition.behaviour == Behaviour::Item || definition.form == Form::Imported;
        std::string fields = R"("class": ")" + className;
        fields.append(R"(", "name": ")").append(name).append(R"(", "properties": {)").append(properties).append("}");
        fields += isPoint ? R"(, "position": )" + toJson(place + worldUp * (floats ? 30.0 : 0.0)) : "";
        addEntity(map, fields,
                  isPoint ? std::nullopt : std::optional(Bounds{{-64, 0, -8}, {64, height, 8}}.moved(place)));
    }
    return map;
}

inline const Entity& entityNamed(const Map& map, std::string_view name)
{
    const auto found =
        std::ranges::find(map.entities(), name, [](const auto& entry) { return entry.second->targetName(); });
    if (found == map.entities().end()) {
        throw std::runtime_error("no entity is named " + std::string(name));
    }
    return *found->second;
}

} // namespace brushwalk::test
