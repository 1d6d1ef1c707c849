#include "runtime/map/Instances.h"

#include "runtime/base/Text.h"
#include "runtime/geometry/Refitting.h"
#include "runtime/map/AssetPath.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/EntityTransform.h"
#include "runtime/map/InstanceNames.h"
#include "runtime/map/ObjectKinds.h"
#include "runtime/map/Properties.h"

#include <concepts>

namespace brushwalk {
namespace {

constexpr Id firstDerivedId = Id{1} << 52;
/// Each source has a block of ids with a part for each kind of object, so that no id ever passes from kind to kind.
constexpr Id idsPerKind = Id{1} << 18;
constexpr Id idsPerSource = 4 * idsPerKind;
/// A prime, so that the sources in a flattened map, whose ids are a block apart, spread over the blocks.
constexpr Id idBlocks = 4'294'967'291;
static_assert(idsPerKind >= mostDerivedObjects && firstDerivedId + idBlocks * idsPerSource <= maxId);

/// Marks the brush that is a prop's collision, which in an instance cannot be told by its source.
constexpr std::string_view propKey = "_brushwalk_prop";

/// Units. A flat model still needs a box that has an inside.
constexpr double thinnestPropBox = 1;

template <typename Object>
const Objects<Object>& objectsLike(const Map& map, const Objects<Object>& /*kind*/)
{
    if constexpr (std::same_as<Object, Brush>) {
        return map.brushes();
    } else if constexpr (std::same_as<Object, Patch>) {
        return map.patches();
    } else {
        return map.entities();
    }
}

std::size_t sizeOf(const MapChange& objects)
{
    return objects.brushes.size() + objects.patches.size() + objects.entities.size();
}

bool isExpanded(const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    return !entity.isDerived() && (definition.isInstance() || definition.isProp());
}

bool collides(const Entity& prop)
{
    return prop.properties.contains("collision") && Properties(prop).text("collision") != "none";
}

/// What plays of a prefab. Its groups, layers and instances have no part in that.
MapChange objectsInPlay(const Map& prefab)
{
    MapChange objects{prefab.brushes(), prefab.patches(), prefab.entities()};
    const auto isLeftOut = [&](const auto& entry) {
        const Entity* const owner = prefab.entity(entry.second->owner);
        return owner != nullptr && prefab.isOmitted(*owner);
    };
    std::erase_if(objects.brushes, isLeftOut);
    std::erase_if(objects.patches, isLeftOut);
    std::erase_if(objects.entities, [&](const auto& entry) {
        return entry.second->role() == Role::WorldPart || prefab.isOmitted(*entry.second);
    });
    return objects;
}

class Expander {
public:
    Expander(const Map& map, MapChange change, SourceCache& sources)
        : m_map(map), m_change(std::move(change)), m_sources(sources), m_count(map.derivedCount())
    {
    }

    MapChange run() &&
    {
        dropDerived();
        std::vector<Entity> sources;
        std::vector<Id> former;
        for (const auto& [id, entity] : m_change.entities) {
            std::ranges::copy(m_map.derivedOf(id), std::back_inserter(former));
            if (entity && isExpanded(*entity)) {
                sources.push_back(*entity);
            }
        }
        std::ranges::for_each(former, [this](Id id) { removeOne(id); });
        m_count -= former.size();
        for (Entity& source : sources) {
            expand(source);
            m_change.put(std::move(source));
        }
        // What comes out as it was need not be drawn, lit and surveyed again.
        forEachList(m_change, [this](auto& objects) {
            std::erase_if(objects, [&held = objectsLike(m_map, objects)](const auto& entry) {
                const auto found = entry.second && entry.second->isDerived() ? held.find(entry.first) : held.end();
                return found != held.end() && *found->second == *entry.second;
            });
        });
        return std::move(m_change);
    }

private:
    void dropDerived()
    {
        forEachList(m_change, [this](auto& objects) {
            std::erase_if(objects, [this](const auto& entry) {
                return (entry.second && entry.second->isDerived()) || m_map.isDerived(entry.first);
            });
        });
    }

    void removeOne(Id id)
    {
        forEachList(m_change, [&](auto& objects) {
            if (objectsLike(m_map, objects).contains(id)) {
                objects[id] = nullptr;
            }
        });
    }

    Id firstIdFor(Id source)
    {
        for (Id block = source % idBlocks;; block = (block + 1) % idBlocks) {
            const Id first = firstDerivedId + block * idsPerSource;
            bool isFree = true;
            forEachList(m_change, [&](const auto& changed) {
                for (const auto* objects : {&changed, &objectsLike(m_map, changed)}) {
                    const auto found = objects->lower_bound(first);
                    isFree = isFree && (found == objects->end() || found->first >= first + idsPerSource ||
                                        !found->second || found->second->derivedFrom == source);
                }
            });
            if (isFree) {
                return first;
            }
        }
    }

    void expand(Entity& source)
    {
        Expansion& expansion = source.expansion.emplace();
        if (source.isInstance()) {
            source.position = source.origin();
        }
        const Result<void> made = source.isProp() ? expandProp(source, expansion) : expandInstance(source, expansion);
        if (!made) {
            expansion.fault = made.error().what;
        }
    }

    Result<void> makeRoomFor(std::size_t objects)
    {
        if (m_count + objects > mostDerivedObjects) {
            return refusal("a map's instances and props can have at most " + std::to_string(mostDerivedObjects) +
                           " objects together");
        }
        m_count += objects;
        return {};
    }

    Result<void> expandProp(const Entity& prop, Expansion& expansion)
    {
        const Properties given(prop);
        const std::string collision = given.text("collision");
        if (prop.file().empty()) {
            return collision == "none" ? Result<void>() : refusal("it has no model to collide as");
        }
        const std::shared_ptr<const ModelOutline> outline =
            m_sources.outlineAt(assetPathIn(m_map, prop.file()), collision == "hull");
        expansion.files = outline->files;
        if (!outline->fault.empty()) {
            return collision == "none" ? Result<void>() : refusal(outline->fault);
        }
        const double scale = given.number("scale");
        Affine placement = placementOf(prop);
        const Vec3 middle = outline->box.center() * scale;
        const Vec3 half = glm::max(outline->box.size() * scale, Vec3{thinnestPropBox}) / 2.0;
        const Bounds box{middle - half, middle + half};
        if (!Bounds::world().contains(refitted(box, placement))) {
            return collision == "none" ? Result<void>() : refusal("it would leave the world");
        }
        expansion.modelBounds = refitted(box, placement);
        if (collision == "none" || prop.omitted) {
            return {};
        }
        if (collision == "hull" && !*outline->hull) {
            return refusal("its model is too flat for a hull; let it collide as a box");
        }
        if (collision == "hull") {
            placement = placement.after(Affine::moving(middle))
                            .after(Affine::scaling(Vec3{0}, Vec3{scale / outline->hullScale}));
        }
        placement.carriesTextures = false;
        const Id id = firstIdFor(prop.id);
        Brush brush{{id, id, prop.id},
                    prop.parent,
                    placement.apply(collision == "hull" ? **outline->hull : BrushShape::box(box)),
                    contents::clip};
        brush.unknownKeys.setJson(propKey, "true");
        if (brush.shape.solid() == nullptr) {
            return refusal("its " + collision + " " + std::string(describe(brush.shape.fault())));
        }
        Result<void> room = makeRoomFor(1);
        if (room) {
            m_change.put(std::move(brush));
        }
        return room;
    }

    Result<void> expandInstance(const Entity& instance, Expansion& expansion)
    {
        if (prefabFileOf(instance).empty()) {
            return refusal("it names no file");
        }
        const std::shared_ptr<const Prefab> prefab = m_sources.prefabAt(prefabFileOf(instance));
        expansion.files = prefab->files;
        const MapChange objects = objectsInPlay(prefab->map);
        if (Result<void> room = makeRoomFor(sizeOf(objects)); !room) {
            return room;
        }
        const Result<MapChange> placed = placedObjects(objects, prefab->map, placementOf(instance));
        if (!placed) {
            return std::unexpected(placed.error());
        }
        // Ids rise as the draw order of brushes does, and as the order of entities, which decides what fires first.
        std::map<Id, Id> ids;
        const auto number = [&](const auto& ordered, Id next) {
            std::ranges::for_each(ordered, [&](const Identity* object) { ids[object->id] = next++; });
        };
        const Id first = firstIdFor(instance.id);
        number(inDrawOrder(objects.brushes), first);
        number(inFileOrder(objects.patches), first + idsPerKind);
        number(inFileOrder(objects.entities), first + 2 * idsPerKind);
        const InstanceNames names(prefab->map, instance);
        forEachList(*placed, [&]<typename Object>(const Objects<Object>& list) {
            for (const auto& [id, original] : list) {
                Object object = *original;
                static_cast<Identity&>(object) = {ids.at(id), ids.at(id), instance.id};
                Id& holder = holderIn(object);
                holder = objects.entities.contains(holder) ? ids.at(holder) : instance.id;
                if constexpr (std::same_as<Object, Entity>) {
                    names.rename(object);
                } else if constexpr (std::same_as<Object, Brush>) {
                    setDrawOrder(object, static_cast<double>(object.id));
                }
                m_change.put(std::move(object));
            }
        });
        return prefab->fault.empty() ? Result<void>() : refusal(prefab->fault);
    }

    const Map& m_map;
    MapChange m_change;
    SourceCache& m_sources;
    /// The derived objects that the map will have.
    std::size_t m_count;
};

} // namespace

std::filesystem::path prefabFileOf(const Entity& instance)
{
    return instance.properties.text("file").value_or("");
}

Affine placementOf(const Entity& entity)
{
    return Affine::moving(entity.origin()).after(Affine::turning(Vec3{0}, 1, entity.yaw));
}

Result<MapChange> placedObjects(const MapChange& objects, const Map& prefab, const Affine& placement)
{
    MapChange placed;
    std::map<Id, Bounds> boundsByOwner;
    for (const auto& [id, original] : objects.brushes) {
        Brush brush = *original;
        brush.shape = placement.apply(brush.shape);
        if (const ConvexSolid* solid = brush.shape.solid()) {
            boundsByOwner.try_emplace(brush.owner, Bounds::none()).first->second.include(solid->bounds());
        } else if (original->shape.solid() != nullptr) {
            return refusal("one of its brushes " + std::string(describe(brush.shape.fault())));
        }
        placed.put(std::move(brush));
    }
    for (const auto& [id, patch] : objects.patches) {
        Patch moved = placement.apply(*patch);
        if (moved.terrain && !moved.terrain->isSound()) {
            return refusal("its terrain would leave the world");
        }
        placed.put(std::move(moved));
    }
    for (const auto& [id, original] : objects.entities) {
        std::optional<MemberSizes> sizes;
        if (const Bounds before = prefab.boundsOfMembers(id); !before.isNone() && boundsByOwner.contains(id)) {
            sizes = {before.size(), boundsByOwner.at(id).size()};
        }
        Entity entity = *original;
        if (entity.isProp()) {
            entity.position = entity.origin();
        }
        entity = transformedEntity(entity, placement, sizes);
        if (!Bounds::world().contains(entity.origin())) {
            return refusal("one of its entities would leave the world");
        }
        if (entity.expansion && entity.expansion->modelBounds) {
            entity.expansion->modelBounds = refitted(*entity.expansion->modelBounds, placement);
        }
        placed.put(std::move(entity));
    }
    return placed;
}

Entity groupInPlaceOf(const Entity& instance)
{
    Entity group{{instance.id, instance.rank}, "group", instance.name};
    group.omitted = instance.omitted;
    group.parent = instance.parent;
    return group;
}

bool isPropCollision(const Brush& brush)
{
    return brush.isDerived() && brush.unknownKeys.contains(propKey);
}

bool isOpenInstance(const Entity& entity)
{
    return entity.properties.contains("editedInPlace") && entity.isGroup();
}

MapChange withExpansions(const Map& map, MapChange change, SourceCache& sources)
{
    // Room that this change makes may be what another instance lacked.
    const auto freesRoom = [&](const auto& entry) { return !entry.second && !map.derivedOf(entry.first).empty(); };
    if (std::ranges::any_of(change.entities, freesRoom)) {
        std::ranges::copy_if(
            map.entities(), std::inserter(change.entities, change.entities.end()),
            [](const auto& entry) { return entry.second->expansion && !entry.second->expansion->fault.empty(); });
    }
    return Expander(map, std::move(change), sources).run();
}

bool concernsExpansions(const Map& map, const MapChange& change)
{
    bool concerns = map.derivedCount() > 0 || std::ranges::any_of(change.entities, [](const auto& entry) {
                        return entry.second && isExpanded(*entry.second);
                    });
    forEachList(change, [&](const auto& objects) {
        concerns = concerns || std::ranges::any_of(objects, [](const auto& entry) {
                       return entry.second && entry.second->isDerived();
                   });
    });
    return concerns;
}

MapChange sourcesOf(const Map& map)
{
    MapChange change;
    std::ranges::copy_if(map.entities(), std::inserter(change.entities, change.entities.end()),
                         [](const auto& entry) { return isExpanded(*entry.second); });
    return change;
}

void expandAll(Map& map, SourceCache& sources)
{
    map.apply(withExpansions(map, sourcesOf(map), sources));
}

Map withoutDerived(Map map)
{
    MapChange removal;
    forEachList(removal, [&](auto& objects) {
        for (const auto& [id, object] : objectsLike(map, objects)) {
            if (object->isDerived()) {
                objects[id] = nullptr;
            }
        }
    });
    map.apply(removal);
    return map;
}

std::string placingFaultOf(const Map& map, const Entity& entity)
{
    if (entity.isDerived() || map.isOmitted(entity)) {
        return {};
    }
    if (isOpenInstance(entity)) {
        return "it is being edited in place. Finish that first";
    }
    if (entity.expansion) {
        return entity.expansion->fault;
    }
    return entity.isInstance() || (entity.isProp() && collides(entity)) ? "its file has not been read" : "";
}

std::vector<PlacingFault> placingFaults(const Map& map)
{
    std::vector<PlacingFault> faults;
    for (const auto& [id, entity] : map.entities()) {
        if (const std::string fault = placingFaultOf(map, *entity); !fault.empty()) {
            faults.push_back({id, (entity->isProp() ? "prop " : "instance ") +
                                      (entity->name.empty() ? std::to_string(id) : inQuotes(entity->name)) +
                                      " is incomplete: " + fault});
        }
    }
    return faults;
}

std::set<std::string> sourceFilesOf(const Map& map)
{
    std::set<std::string> files;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->expansion && !map.isOmitted(*entity)) {
            files.insert(entity->expansion->files.begin(), entity->expansion->files.end());
        }
    }
    return files;
}

Result<Map> flattened(Map map)
{
    if (const std::vector<PlacingFault> faults = placingFaults(map); !faults.empty()) {
        return refusal(faults.front().message);
    }
    MapChange change;
    forEachList(change, [&]<typename Object>(Objects<Object>& objects) {
        for (const auto& [id, original] : objectsLike(map, objects)) {
            if (original->isDerived()) {
                Object object = *original;
                object.derivedFrom = noId;
                if constexpr (std::same_as<Object, Brush>) {
                    object.unknownKeys.erase(propKey);
                }
                change.put(std::move(object));
            }
        }
    });
    for (const auto& [id, original] : map.entities()) {
        if (original->isInstance()) {
            change.put(groupInPlaceOf(*original));
        } else if (original->isProp()) {
            Entity prop = *original;
            prop.derivedFrom = noId;
            prop.properties.erase("collision");
            change.put(std::move(prop));
        }
    }
    map.apply(change);
    return map;
}

} // namespace brushwalk
