#pragma once

#include "runtime/parts/PartSource.h"

#include <charconv>
#include <cmath>

namespace brushwalk {

/// Reads an imported entity's keys as Quake does: they are text, and one that is 0, absent or no number takes its
/// default.
class QuakeKeys {
public:
    explicit QuakeKeys(const Entity& entity) : m_entity(entity) {}

    std::string text(std::string_view key) const { return m_entity.properties.text(key).value_or(""); }
    double number(std::string_view key, double fallback = 0) const
    {
        const double value = m_entity.properties.number(key).value_or(numbersIn(text(key)).x);
        return value != 0 && std::abs(value) < 1e9 ? value : fallback;
    }
    double speed(double fallback) const { return number("speed") >= 0.01 ? number("speed") : fallback; }
    bool flag(int bit) const { return (static_cast<int>(number("spawnflags")) & bit) != 0; }
    bool isNamed() const { return !m_entity.targetName().empty(); }
    bool isShootable() const { return number("health") > 0; }
    /// The player has no health, so only damage that would kill at once counts.
    bool isDeadly() const { return number("dmg") >= 100; }

    double yaw() const { return number("angle", numbersIn(text("angles")).y) - 90; }
    /// The direction that `angle` or `angles` gives, in our axes.
    Vec3 direction() const
    {
        if (const double angle = number("angle"); angle == -1 || angle == -2) {
            return worldUp * (angle == -1 ? 1.0 : -1.0);
        }
        return Orientation::fromAngles(yaw(), -numbersIn(text("angles")).x).forward;
    }

    /// A part with the keys that every class shares.
    Part begin(const PartSource& source, Part::Kind kind) const
    {
        Part part = source.begin(kind);
        part.removes = text("killtarget");
        // The first Quake never gets to the target of an entity that has a killtarget.
        part.target = !part.removes.empty() && source.names.playsAsQuake() ? "" : text("target");
        part.delay = std::max(0, ticksIn(number("delay")));
        return part;
    }

private:
    /// The first three numbers of the text; 0 for each that is missing.
    static Vec3 numbersIn(std::string_view words)
    {
        Vec3 numbers{0};
        for (int index = 0; index < 3; ++index) {
            words.remove_prefix(std::min(words.find_first_not_of(" \t+"), words.size()));
            double number = 0;
            words = {std::from_chars(words.data(), words.data() + words.size(), number).ptr,
                     words.data() + words.size()};
            numbers[index] = std::isfinite(number) ? number : 0;
        }
        return numbers;
    }

    const Entity& m_entity;
};

} // namespace brushwalk
