#pragma once

#include "runtime/map/Map.h"

#include <concepts>

// For code that treats brushes, patches and entities alike.

namespace brushwalk {

template <typename Change, typename Visit>
void forEachList(Change& change, const Visit& visit)
{
    visit(change.brushes);
    visit(change.patches);
    visit(change.entities);
}

template <typename Object>
Id& holderIn(Object& object)
{
    if constexpr (std::same_as<Object, Entity>) {
        return object.parent;
    } else {
        return object.owner;
    }
}

} // namespace brushwalk
