#pragma once

#include "runtime/map/PropertyKey.h"

/// What the tables of the classes' keys are written with.
namespace brushwalk::keyTable {

using Type = PropertyKey::Type;

inline constexpr double anHour = 3600;

inline PropertyKey number(std::string_view name, std::string_view label, std::string_view fallback,
                          std::string_view unit, double lowest, double highest, std::string_view help)
{
    return {name, label, Type::Number, fallback, help, unit, lowest, highest};
}

/// The first choice is the default.
inline PropertyKey choice(std::string_view name, std::string_view label, std::vector<std::string_view> choices,
                          std::string_view help)
{
    return {.name = name, .label = label, .type = Type::Choice, .help = help, .choices = std::move(choices)};
}

inline PropertyKey onlyFor(PropertyKey::Condition condition, PropertyKey key)
{
    key.condition = std::move(condition);
    return key;
}

inline PropertyKey lookOnly(PropertyKey key)
{
    key.isLookOnly = true;
    return key;
}

inline PropertyKey logic(PropertyKey key)
{
    key.isLogic = true;
    return key;
}

inline PropertyKey target(std::string_view help)
{
    return {"target", "Target", Type::Target, R"("")", help};
}

inline PropertyKey delay()
{
    return number("delay", "Delay", "0", "s", 0, anHour, "The time before the target is fired.");
}

inline PropertyKey message(std::string_view help)
{
    return {"message", "Message", Type::Text, R"("")", help};
}

/// The keys, and `enabled` after them.
std::vector<PropertyKey> switchable(std::vector<PropertyKey> keys);
/// As `switchable`, with `needs` and its companions too.
std::vector<PropertyKey> lockable(std::vector<PropertyKey> keys);

} // namespace brushwalk::keyTable
