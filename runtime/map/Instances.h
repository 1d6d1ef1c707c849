#pragma once

#include "runtime/map/Affine.h"
#include "runtime/map/SourceCache.h"

// An instance and a prop are expanded into derived objects: the instance's brushes, patches and entities where it
// stands, and the prop's collision as a clip brush. Those are in the map like any others, so all that reads a map sees
// through them. They are never saved or edited, and their ids depend only on their source's id and on its file.

namespace brushwalk {

/// Of all the instances and props in one map.
inline constexpr std::size_t mostDerivedObjects = 250'000;

/// As it is named; empty for none.
std::filesystem::path prefabFileOf(const Entity& instance);
/// From the space of an instance's file, or of a prop's model, to the level's.
Affine placementOf(const Entity& entity);
/// The prefab's objects where the instance stands, under their own ids and names. Refused if a brush does not survive.
Result<MapChange> placedObjects(const MapChange& objects, const Map& prefab, const Affine& placement);
Entity groupInPlaceOf(const Entity& instance);
bool isPropCollision(const Brush& brush);
/// Whether this is the group that stands for an instance while it is edited in place.
bool isOpenInstance(const Entity& entity);

/// The change less what it does to derived objects, and with what has to follow from it for them.
MapChange withExpansions(const Map& map, MapChange change, SourceCache& sources);
/// False when `withExpansions` would give the change as it is.
bool concernsExpansions(const Map& map, const MapChange& change);
/// The map's own instances and props. As a change, it has them all expanded anew.
MapChange sourcesOf(const Map& map);
/// Makes every instance and prop match its file.
void expandAll(Map& map, SourceCache& sources);
/// The map as its file holds it.
Map withoutDerived(Map map);

struct PlacingFault {
    Id entity = noId;
    /// It names the entity.
    std::string message;
};

/// Why play lacks something that this entity of the map's own stands for; empty if it lacks nothing.
std::string placingFaultOf(const Map& map, const Entity& entity);
std::vector<PlacingFault> placingFaults(const Map& map);
/// The files that the instances and props in play were made from, or that were looked for.
std::set<std::string> sourceFilesOf(const Map& map);

/// The map that plays the same and has the same fingerprint, with no other file: instances are groups, and the
/// collision of props is clip brushes. Refused if it has a `placingFaults`.
Result<Map> flattened(Map map);

} // namespace brushwalk
