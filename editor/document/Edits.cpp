#include "editor/document/Edits.h"

#include "editor/document/EntityEdits.h"
#include "runtime/geometry/Angles.h"

namespace brushwalk {
namespace {

std::unexpected<Problem> outsideWorld(std::string_view what, Id id)
{
    return refusal(std::string(what) + " " + std::to_string(id) +
                   " would leave the world, which ends 65536 units from the origin");
}

template <typename Change>
void editBrushes(Document& document, const QString& name, const Change& change)
{
    MapChange changed;
    for (const Brush* original : brushesIn(document.map(), document.selection())) {
        Brush brush = *original;
        change(brush);
        changed.put(std::move(brush));
    }
    document.edit(name, changed);
}

Result<void> place(Document& document, const QString& name, const Pieces& pieces, const Vec3& offset)
{
    const Result<MapChange> moved = movedBy(pieces.objects, offset);
    if (!moved) {
        return std::unexpected(moved.error());
    }
    document.edit(name, *moved, pieces.selection);
    return {};
}

Contents withFlagTicked(Contents held, Contents flag)
{
    constexpr Contents kinds = contents::solid | contents::window | contents::empty | contents::clip | contents::hint;
    constexpr Contents liquids = contents::water | contents::lava;
    if ((flag & liquids) != 0) {
        return (held & ~kinds & ~liquids) | contents::empty | flag;
    }
    if ((flag & kinds & ~contents::empty) != 0) {
        held &= ~(liquids | contents::wavy);
    }
    return ((flag & kinds) != 0 ? held & ~kinds : held) | flag;
}

} // namespace

Pieces selectedPieces(const Document& document)
{
    const Map& map = document.map();
    Pieces pieces{.selection = document.selection()};
    for (const Brush* brush : brushesIn(map, pieces.selection)) {
        pieces.objects.put(*brush);
    }
    for (const Entity* entity : entitiesIn(map, pieces.selection)) {
        pieces.objects.put(*entity);
        for (const Id member : map.membersOf(entity->id)) {
            if (const Patch* patch = map.patch(member)) {
                pieces.objects.put(*patch);
            }
        }
    }
    return pieces;
}

Pieces duplicatedPieces(Document& document)
{
    const Pieces originals = selectedPieces(document);
    Pieces copies;
    std::map<Id, Id> newIds;
    const auto copyOf = [&](auto object) {
        const Id originalId = object.id;
        static_cast<Identity&>(object) = document.newIdentity();
        newIds[originalId] = object.id;
        if (originals.selection.contains(originalId)) {
            copies.selection.insert(object.id);
        }
        return object;
    };
    for (const Entity* original : inFileOrder(originals.objects.entities)) {
        Entity entity = copyOf(*original);
        if ((entity.role() == Role::Spawn || entity.className == "destination") && !entity.name.empty()) {
            entity.name = unusedName(document.map(), entity.className, copies.objects);
        }
        copies.objects.put(std::move(entity));
    }
    const auto copyMembers = [&](const auto& members) {
        for (const auto* original : inFileOrder(members)) {
            auto member = copyOf(*original);
            member.owner = newIds.contains(member.owner) ? newIds[member.owner] : member.owner;
            copies.objects.put(std::move(member));
        }
    };
    copyMembers(originals.objects.brushes);
    copyMembers(originals.objects.patches);
    return copies;
}

Result<MapChange> movedBy(const MapChange& objects, const Vec3& offset)
{
    if (offset == Vec3{0}) {
        return objects;
    }
    MapChange moved;
    for (const auto& [id, original] : objects.brushes) {
        Brush brush = *original;
        brush.shape = brush.shape.moved(offset);
        if (brush.shape.solid() == nullptr && original->shape.solid() != nullptr) {
            return outsideWorld("Brush", id);
        }
        moved.put(std::move(brush));
    }
    for (const auto& [id, original] : objects.patches) {
        Patch patch = *original;
        for (std::vector<Patch::ControlPoint>& row : patch.rows) {
            std::ranges::for_each(row, [&](Patch::ControlPoint& point) { point.position += offset; });
        }
        moved.put(std::move(patch));
    }
    for (const auto& [id, original] : objects.entities) {
        Entity entity = *original;
        if (entity.position || entity.role() == Role::Spawn || entity.role() == Role::Actor) {
            entity.position = entity.origin() + offset;
        }
        if (!Bounds::world().contains(entity.origin())) {
            return outsideWorld("Entity", id);
        }
        moved.put(std::move(entity));
    }
    return moved;
}

Result<void> moveSelection(Document& document, const Vec3& offset)
{
    document.interruptGesture();
    return place(document, Document::tr("Move"), selectedPieces(document), offset);
}

Result<void> duplicateSelection(Document& document, const Vec3& offset)
{
    document.interruptGesture();
    return place(document, Document::tr("Duplicate"), duplicatedPieces(document), offset);
}

void removeEmptiedEntities(const Map& map, MapChange& change)
{
    std::set<Id> owners;
    for (const auto& [id, brush] : change.brushes) {
        if (const Brush* before = map.brush(id); before != nullptr && before->owner != noId) {
            owners.insert(before->owner);
        }
    }
    for (const auto& [id, brush] : change.brushes) {
        owners.erase(brush ? brush->owner : noId);
    }
    for (const Id owner : owners) {
        // An empty group or layer may still hold other entities, by name.
        if (map.entity(owner)->role() != Role::WorldPart &&
            std::ranges::all_of(map.membersOf(owner), [&](Id member) { return change.brushes.contains(member); })) {
            change.entities[owner] = nullptr;
        }
    }
}

void deleteSelection(Document& document)
{
    document.interruptGesture();
    MapChange removal;
    for (const Id id : document.selection()) {
        removal.remove(document.map(), id);
    }
    removeEmptiedEntities(document.map(), removal);
    document.edit(Document::tr("Delete"), removal, Selection{});
}

void turnSelection(Document& document, double degrees)
{
    document.interruptGesture();
    MapChange turned;
    for (const Entity* original : entitiesIn(document.map(), document.selection())) {
        if (document.map().markerBounds(*original)) {
            Entity entity = *original;
            entity.yaw = wrapDegrees(entity.yaw + degrees);
            turned.put(std::move(entity));
        }
    }
    document.edit(Document::tr("Turn"), turned);
}

void setContentsFlag(Document& document, Contents flag, bool ticked)
{
    editBrushes(document, Document::tr("Change Contents"), [&](Brush& brush) {
        brush.contents = ticked ? withFlagTicked(brush.contents, flag) : brush.contents & ~flag;
    });
}

void setCollideFlag(Document& document, Collide flag, bool ticked)
{
    editBrushes(document, Document::tr("Change Collide Flags"), [&](Brush& brush) {
        const Collide held = document.map().collideOf(brush);
        const Collide wanted = ticked ? held | flag : held & ~flag;
        brush.collide.reset();
        if (wanted != document.map().collideOf(brush)) {
            brush.collide = wanted;
        }
    });
}

void setMaterial(Document& document, const std::string& material)
{
    editBrushes(document, Document::tr("Change Material"), [&](Brush& brush) {
        std::vector<Face> faces = brush.shape.faces();
        for (Face& face : faces) {
            face.material = material;
            face.surface = Surface::Normal;
        }
        brush.shape = brush.shape.withFaces(std::move(faces));
    });
}

Result<void> addSpawn(Document& document, const Vec3& feet, double yaw)
{
    return addEntity(document, "spawn", feet, yaw);
}

} // namespace brushwalk
