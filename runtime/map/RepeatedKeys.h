#pragma once

#include "runtime/map/Entity.h"

#include <map>

// An imported entity may give a key several times. The last value is the property, and the one that counts in play.

namespace brushwalk {

/// By key, the values that came before the last, in their order.
using EarlierValues = std::map<std::string, std::vector<std::string>, std::less<>>;

EarlierValues earlierValuesOf(const Entity& entity);
void setEarlierValues(Entity& entity, const EarlierValues& values);
/// For an edit that gives the key one value. Some programs take the first, and would not see the edit otherwise.
void dropEarlierValues(Entity& entity, std::string_view key);

/// Of keys and values as a file lists them.
EarlierValues earlierValuesIn(std::span<const std::pair<std::string, std::string>> keys);

} // namespace brushwalk
