#include "editor/document/Edits.h"

#include "runtime/geometry/Angles.h"
#include "runtime/map/Instances.h"

namespace brushwalk {
namespace {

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

Result<void> transformSelection(Document& document, const QString& name, const Affine& affine, bool copy)
{
    document.interruptGesture();
    Pieces pieces = copy ? duplicatedPieces(document) : selectedPieces(document);
    if (Document::isLarge(pieces.objects)) {
        const auto make = [&](const Progress& progress) {
            return transformed(std::exchange(pieces.objects, {}), affine, progress);
        };
        return document.editAside(name, make, std::move(pieces.selection));
    }
    const Result<MapChange> changed = transformed(pieces.objects, affine);
    if (!changed) {
        return std::unexpected(changed.error());
    }
    if (!pieces.selection.empty()) {
        document.edit(name, *changed, pieces.selection);
    }
    return {};
}

Result<void> duplicateSelection(Document& document, const Vec3& offset)
{
    return transformSelection(document, Document::tr("Duplicate"), Affine::moving(offset), true);
}

void removeEmptiedEntities(const Map& map, MapChange& change)
{
    std::set<Id> losers;
    std::set<Id> keepers;
    const auto note = [&]<typename Object>(const Objects<Object>& objects, Id Object::* holder) {
        for (const auto& [id, object] : objects) {
            losers.insert(map.holderOf(id));
            keepers.insert(object ? (*object).*holder : noId);
        }
    };
    note(change.brushes, &Brush::owner);
    note(change.patches, &Patch::owner);
    note(change.entities, &Entity::parent);
    const std::size_t before = change.entities.size();
    for (const Id id : losers) {
        const Entity* const entity = map.entity(id);
        // A layer stays, and an imported group may still hold other entities by name.
        if (entity != nullptr && !keepers.contains(id) && !change.entities.contains(id) &&
            (entity->role() != Role::WorldPart || (entity->isGroup() && !isOpenInstance(*entity))) &&
            std::ranges::all_of(map.membersOf(id),
                                [&](Id member) {
                                    return map.isDerived(member) || change.brushes.contains(member) ||
                                           change.patches.contains(member);
                                }) &&
            std::ranges::all_of(map.childrenOf(id), [&](Id child) { return change.entities.contains(child); })) {
            change.entities[id] = nullptr;
        }
    }
    if (change.entities.size() > before) {
        removeEmptiedEntities(map, change);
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

} // namespace brushwalk
