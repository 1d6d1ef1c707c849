#include "editor/document/Clipboard.h"

#include "editor/document/LinkedGroups.h"
#include "editor/formats/quake/QuakeExport.h"
#include "editor/formats/quake/QuakeImport.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/map/Instances.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/PatchSurface.h"

namespace brushwalk {
namespace {

/// Hands the objects whose holder is not among them to the container.
void adoptOrphans(MapChange& objects, Id container)
{
    const std::set<Id> holders = [&] {
        std::set<Id> ids;
        std::ranges::transform(objects.entities, std::inserter(ids, ids.end()),
                               [](const auto& entry) { return entry.first; });
        return ids;
    }();
    const auto adopt = [&]<typename Object>(Objects<Object>& all, Id Object::* holder) {
        for (auto& [id, original] : all) {
            if (!holders.contains((*original).*holder)) {
                Object object = *original;
                object.*holder = container;
                original = std::make_shared<const Object>(std::move(object));
            }
        }
    };
    adopt(objects.brushes, &Brush::owner);
    adopt(objects.patches, &Patch::owner);
    adopt(objects.entities, &Entity::parent);
}

/// The look, with the texture sources added from which `library` takes these materials.
Look withSourcesOf(const std::vector<std::string>& materials, const MaterialLibrary& library, Look look)
{
    for (const std::string& name : materials) {
        if (const MaterialLibrary::Entry* entry = library.find(name);
            entry != nullptr && !entry->source.empty() && std::ranges::count(look.textures, entry->source) == 0) {
            look.textures.push_back(entry->source);
        }
    }
    return look;
}

Map selectionAsMap(const Document& document)
{
    const Map& source = document.map();
    MapChange objects = selectedPieces(document).objects;
    // Brushes copied from a door bring their entity along, even when they are only part of it.
    for (const auto& [id, brush] : objects.brushes) {
        if (source.roleOf(*brush) != Role::WorldPart) {
            objects.entities.insert(*source.entities().find(brush->owner));
        }
    }
    adoptOrphans(objects, noId);
    Map map;
    map.apply(objects);
    map.apply({.look = withSourcesOf(materialsInUse(map), MaterialLibrary(source), {})});
    return map;
}

} // namespace

std::string selectionAsText(const Document& document)
{
    return writeMap(selectionAsMap(document));
}

Look lookAfterPasting(const Map& map, const Map& pasted)
{
    std::vector<std::string> lacking = materialsInUse(pasted);
    std::erase_if(lacking, [own = MaterialLibrary(map)](const std::string& name) { return own.find(name) != nullptr; });
    return withSourcesOf(lacking, MaterialLibrary(pasted), map.look());
}

Vec3 footOfSelection(const Document& document)
{
    constexpr double grid = 16;
    const Bounds bounds = boundsOf(document.map(), document.selection());
    return bounds.isNone()
               ? Vec3{0}
               : glm::round(horizontal(bounds.center()) / grid) * grid + worldUp * std::round(bounds.min.y) + 0.0;
}

std::string selectionAsPrefab(const Document& document, const std::filesystem::path& folder)
{
    Map map = selectionAsMap(document);
    MapChange objects =
        movedBy({map.brushes(), map.patches(), map.entities()}, -footOfSelection(document)).value_or(MapChange());
    for (const auto& [id, original] : Objects<Entity>(objects.entities)) {
        Entity entity = *original;
        if (linkOf(entity)) {
            dropLink(entity);
            objects.put(std::move(entity));
        }
    }
    map.apply(objects);
    return writeMap(map, folder);
}

std::string selectionAsQuakeText(const Document& document)
{
    Map map = selectionAsMap(document);
    expandAll(map, document.sources());
    return writeQuakeClipping(flattened(map).value_or(withoutDerived(map)), document.map());
}

Result<Map> parsePasted(std::string_view text, const std::string& source, const GameChoice& game)
{
    // A `.map` may mention our format's name in a value. It is told from JSON by having no colon after "classname".
    const bool isOurs = text.contains(mapFormatName) && !text.contains("\"classname\" \"");
    Result<LoadedMap> loaded =
        isOurs ? parseMap(text, source) : importQuakeClipping(text, source, gameNamed(game.name));
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    if (pastedBounds(loaded->map).isNone()) {
        return std::unexpected(Problem{source, 0, "holds no brush or entity to paste"});
    }
    return std::move(loaded->map);
}

Bounds pastedBounds(const Map& pasted)
{
    Bounds all = boundsOf(MapChange{.brushes = pasted.brushes(), .entities = pasted.entities()});
    for (const auto& [id, patch] : pasted.patches()) {
        all.include(PatchSurface(*patch).bounds);
    }
    return all;
}

Result<void> paste(Document& document, const Map& pasted, const Vec3& offset)
{
    document.interruptGesture();
    if (Result<void> allowed = document.mayAdd(); !allowed) {
        return allowed;
    }
    Pieces originals{{pasted.brushes(), pasted.patches(), pasted.entities()}};
    std::erase_if(originals.objects.entities,
                  [](const auto& entry) { return entry.second->isLayer() || entry.second->className == "worldspawn"; });
    adoptOrphans(originals.objects, noId);
    // A link's number means nothing in another map, where it might be some other group's.
    std::map<Id, Id> links;
    for (const auto& [id, original] : Objects<Entity>(originals.objects.entities)) {
        Entity entity = *original;
        if (const std::optional<Id> link = linkOf(entity)) {
            setLink(entity, links.try_emplace(*link, document.newIdentity().id).first->second);
        }
        // The id of a TrenchBroom group or layer that was not copied along means nothing in another map.
        entity.properties.erase("_tb_group");
        entity.properties.erase("_tb_layer");
        originals.objects.put(std::move(entity));
    }
    Pieces copies = copiesOf(document, originals);
    for (const auto& [id, brush] : copies.objects.brushes) {
        copies.selection.insert(brush->owner == noId ? id : noId);
    }
    for (const auto& [id, patch] : copies.objects.patches) {
        copies.selection.insert(patch->owner == noId ? id : noId);
    }
    for (const auto& [id, entity] : copies.objects.entities) {
        copies.selection.insert(entity->parent == noId ? id : noId);
    }
    copies.selection.erase(noId);
    adoptOrphans(copies.objects, document.container());
    Result<MapChange> placed = movedBy(copies.objects, offset);
    if (!placed) {
        return std::unexpected(placed.error());
    }
    if (!pasted.look().textures.empty()) {
        placed->look = lookAfterPasting(document.map(), pasted);
    }
    document.edit(Document::tr("Paste"), *placed, copies.selection);
    return {};
}

} // namespace brushwalk
