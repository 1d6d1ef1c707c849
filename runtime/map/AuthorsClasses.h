#pragma once

#include "runtime/map/Entity.h"

// Games, and maps of version 1, have classes of their own that are called `prop` or `instance`.
namespace brushwalk {

/// As an entity's `playsAs`: its class is the author's, though one of ours has that name.
inline constexpr std::string_view playsAsItself = "itself";

/// Whether the entity has such a class name, and is not bound to anything yet.
inline bool mayBeAuthorsClass(const Entity& entity)
{
    return entity.isProp() || entity.isInstance();
}

} // namespace brushwalk
