#pragma once

#include "runtime/map/Affine.h"
#include "runtime/map/Map.h"

#include <functional>

namespace brushwalk {

// Groups that share the property `link` hold the same things. Each one's `frame` takes their common space to the world.

std::optional<Id> linkOf(const Entity& entity);
void setLink(Entity& group, Id link);
void dropLink(Entity& group);
/// Makes a linked group's frame follow a transform of the whole group.
void carryLinkFrame(Entity& entity, const Affine& affine);

/// The linked groups whose contents an edit has changed, innermost first and one of each link. `undo` undoes that edit.
std::vector<Id> editedLinkedGroups(const Map& map, const MapChange& undo);

/// The change that gives every group linked to this one its contents. Objects keep their ids where they can.
MapChange echoesOf(const Map& map, Id group, const std::function<Identity()>& newIdentity);

} // namespace brushwalk
