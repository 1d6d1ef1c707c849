#include "runtime/map/Fingerprint.h"

#include "runtime/base/Hasher.h"
#include "runtime/map/AuthorsClasses.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Lights.h"
#include "runtime/map/PatchFlags.h"

namespace brushwalk {
namespace {

/// Whether the key holds paths, which differ between a map and its export.
bool namesFiles(const Entity& entity, const std::string& key)
{
    return (!key.empty() && key == entity.definition().fileKey()) ||
           (key == "wad" && entity.definition().name == "worldspawn");
}

std::string digestOf(const Map& map, bool withFiles)
{
    Hasher hasher;
    hasher.add(map.playerSettings().toJson());
    if (!map.game().name.empty()) {
        hasher.add(map.game().name);
    }
    for (const auto& [id, brush] : map.brushes()) {
        if (map.isOmitted(*brush)) {
            continue;
        }
        const Id owner = map.roleOf(*brush) == Role::WorldPart ? noId : brush->owner;
        hasher.addAll('b', id, owner, brush->contents, map.collideOf(*brush));
        for (const Face& face : brush->shape.faces()) {
            hasher.addAll(face.points[0], face.points[1], face.points[2]);
        }
    }
    for (const auto& [id, patch] : map.patches()) {
        const PatchFlags flags(map, *patch);
        if (flags.omitted) {
            continue;
        }
        hasher.addAll('p', id, flags.role == Role::WorldPart ? noId : patch->owner, flags.contents);
        for (const std::vector<Patch::ControlPoint>& row : patch->rows) {
            hasher.add(row.size());
            for (const Patch::ControlPoint& point : row) {
                hasher.add(point.position);
            }
        }
        if (const std::optional<TerrainTile>& tile = patch->terrain) {
            for (const TerrainTile::Triangle& triangle : tile->triangles()) {
                std::ranges::for_each(tile->cornersOf(triangle), [&](const Vec3& corner) { hasher.add(corner); });
            }
        }
    }
    for (const Entity* entity : inFileOrder(map.entities())) {
        if (!placingFaultOf(map, *entity).empty()) {
            hasher.addAll('m', entity->id);
        }
        if (entity->isContainer() || entity->isInstance() || entity->definition().name == "accepted" ||
            map.isOmitted(*entity)) {
            continue;
        }
        // A spot light's aim is left out, since earlier releases imported such lights without one.
        const bool isSpot = isSpotLight(*entity);
        hasher.addAll('e', entity->id, entity->className, entity->name, entity->position.has_value(), entity->origin(),
                      isSpot ? 0 : entity->yaw);
        if (!entity->playsAs.empty() && entity->playsAs != playsAsItself) {
            hasher.add(entity->playsAs);
        }
        for (const KeyValues::Entry& property : entity->properties.entries()) {
            // A prop's collision counts as the brush that it is.
            if ((withFiles || !namesFiles(*entity, property.key)) &&
                (property.key != "collision" || !entity->isProp()) &&
                (!isSpot || (property.key != "cone" && property.key != "pitch"))) {
                hasher.addAll(property.key, property.json);
            }
        }
    }
    return hexDigits(hasher.value());
}

} // namespace

std::string fingerprintOf(const Map& map)
{
    return digestOf(map, false);
}

bool hasFingerprint(const Map& map, std::string_view fingerprint)
{
    return fingerprint == digestOf(map, false) || fingerprint == digestOf(map, true);
}

} // namespace brushwalk
