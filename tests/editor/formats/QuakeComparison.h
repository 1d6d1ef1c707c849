#pragma once

#include "editor/formats/quake/QuakeAlignment.h"
#include "runtime/map/Texturing.h"

#include <QString>

namespace brushwalk::test {

inline QString differenceBetween(const QuakeFace& source, const QuakeFace& result, bool asEquation, bool sameStyle)
{
    const Plane plane = planeOf(source).value_or(Plane{});
    const Plane other = planeOf(result).value_or(Plane{});
    if (asEquation
            ? glm::length(plane.normal - other.normal) > 1e-10 || std::abs(plane.distance - other.distance) > 1e-7
            : source.points != result.points) {
        return "plane";
    }
    if (source.texture != result.texture || source.extra != result.extra) {
        return "texture or contents";
    }
    if (sameStyle &&
        (source.style != result.style || source.offset != result.offset || source.rotation != result.rotation ||
         glm::length(source.u - result.u) + glm::length(source.v - result.v) > 1e-8)) {
        return "style or numbers";
    }
    for (const Vec3& point : source.points) {
        const auto at = [&](const QuakeFace& face) {
            return textureCoordinates(alignmentOf(face), fromQuakeAxes(point), Vec2{1});
        };
        if (glm::length(at(source) - at(result)) > 1e-6) {
            return "alignment";
        }
    }
    return {};
}

inline std::vector<std::string> allValuesOf(const QuakeEntity& entity, std::string_view key)
{
    std::vector<std::string> values;
    for (const auto& [name, value] : entity.keys) {
        if (name == key) {
            values.push_back(value);
        }
    }
    return values;
}

/// The first thing in which two parsed `.map`s differ; empty for none. The order of different keys does not count.
inline QString differenceBetween(std::span<const QuakeEntity> source, std::span<const QuakeEntity> result,
                                 bool sameStyle = true)
{
    if (source.size() != result.size()) {
        return "the number of entities";
    }
    for (std::size_t index = 0; index < source.size(); ++index) {
        const QuakeEntity& before = source[index];
        const QuakeEntity& after = result[index];
        const auto at = [](int line, const QString& what) { return QString("line %1: %2").arg(line).arg(what); };
        for (const QuakeEntity* either : {&before, &after}) {
            for (const auto& [key, value] : either->keys) {
                if (allValuesOf(before, key) != allValuesOf(after, key)) {
                    return at(before.line, QString::fromStdString(key));
                }
            }
        }
        if (before.patches != after.patches || before.brushes.size() != after.brushes.size()) {
            return at(before.line, "patches or brushes");
        }
        for (std::size_t number = 0; number < before.brushes.size(); ++number) {
            const QuakeBrush& brush = before.brushes[number];
            const QuakeBrush& copy = after.brushes[number];
            if (brush.faces.size() != copy.faces.size() || brush.hasEquations != copy.hasEquations) {
                return at(brush.line, "faces");
            }
            for (std::size_t face = 0; face < brush.faces.size(); ++face) {
                if (const QString what =
                        differenceBetween(brush.faces[face], copy.faces[face], brush.hasEquations, sameStyle);
                    !what.isEmpty()) {
                    return at(brush.line, what);
                }
            }
        }
    }
    return {};
}

} // namespace brushwalk::test
