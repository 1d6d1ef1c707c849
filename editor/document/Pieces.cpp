#include "editor/document/Pieces.h"

#include "editor/document/DrawOrderEdits.h"
#include "editor/document/FreshNames.h"
#include "editor/document/LinkedGroups.h"
#include "editor/document/Places.h"
#include "editor/modelling/VertexEdits.h"
#include "runtime/base/ThreadPool.h"
#include "runtime/map/EntityTransform.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Solids.h"

namespace brushwalk {
namespace {

std::unexpected<Problem> outsideWorld(std::string_view what, Id id)
{
    return refusal(std::string(what) + " " + std::to_string(id) +
                   " would leave the world, which ends 65536 units from the origin");
}

/// Rounding in a move can split corners that were barely welded. They are snapped to the finest of these grids that
/// closes the brush again, if one does.
BrushShape closedAgain(const BrushShape& shape)
{
    for (const double step : {1.0 / 256, 1.0 / 128, 1.0 / 64, 1.0 / 32}) {
        if (const Result<BrushShape> snapped = snappedToGrid(shape, step); snapped && isClosed(*snapped->solid())) {
            return *snapped;
        }
    }
    return shape;
}

/// Incomplete once it is cancelled.
std::vector<Brush> transformedBrushes(const Objects<Brush>& originals, const Affine& affine, const Progress& progress)
{
    constexpr std::size_t share = 256;
    std::vector<Brush> brushes;
    brushes.reserve(originals.size());
    for (const auto& [id, original] : originals) {
        brushes.push_back(*original);
    }
    std::stop_source cancelling;
    ThreadPool(0, cancelling.get_token()).run((brushes.size() + share - 1) / share, [&](std::size_t part, int worker) {
        if (worker == 0 && !progress(shareOf(part * share, brushes.size()))) {
            cancelling.request_stop();
        }
        for (std::size_t index = part * share; index < std::min(brushes.size(), (part + 1) * share); ++index) {
            brushes[index].shape = affine.apply(brushes[index].shape);
        }
    });
    return brushes;
}

/// The bounds of each owner's brushes. An owner with only patches, or only brushes without a volume, has none.
std::map<Id, Bounds> boundsByOwner(const MapChange& objects)
{
    std::map<Id, Bounds> all;
    for (const auto& [id, brush] : objects.brushes) {
        Bounds& bounds = all.try_emplace(brush->owner, Bounds::none()).first->second;
        bounds.include(brush->shape.solid() != nullptr ? brush->shape.solid()->bounds() : Bounds::none());
    }
    for (const auto& [id, patch] : objects.patches) {
        all.try_emplace(patch->owner, Bounds::none());
    }
    return all;
}

bool isTurnOnFloor(const Affine& affine)
{
    const glm::dmat3 error = affine.linear - Affine::turning(Vec3{0}, 1, turnedYaw(affine.linear, 0)).linear;
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-6;
}

} // namespace

Pieces piecesOf(const Map& map, const Selection& selection)
{
    Pieces pieces{.selection = selection};
    std::map<Id, std::size_t> memberCounts;
    const auto add = [&](Id id) {
        if (const auto brush = map.brushes().find(id); brush != map.brushes().end()) {
            pieces.objects.brushes.insert(pieces.objects.brushes.end(), *brush);
            ++memberCounts[brush->second->owner];
        } else if (const auto entity = map.entities().find(id); entity != map.entities().end()) {
            pieces.objects.entities.insert(*entity);
        } else if (const auto patch = map.patches().find(id); patch != map.patches().end()) {
            pieces.objects.patches.insert(*patch);
            ++memberCounts[patch->second->owner];
        }
    };
    std::ranges::for_each(withContents(map, selection), add);
    for (const auto& [owner, count] : memberCounts) {
        if (owner != noId && map.entity(owner)->role() != Role::WorldPart && count == map.membersOf(owner).size()) {
            add(owner);
        }
    }
    return pieces;
}

Pieces selectedPieces(const Document& document)
{
    return piecesOf(document.map(), document.selection());
}

Pieces copiesOf(Document& document, const Pieces& originals)
{
    Pieces copies;
    std::map<Id, Identity> identities;
    const auto identify = [&](const Identity* original) {
        const Identity identity = identities[original->id] = document.newIdentity();
        if (originals.selection.contains(original->id)) {
            copies.selection.insert(identity.id);
        }
    };
    std::ranges::for_each(inFileOrder(originals.objects.entities), identify);
    for (const auto& [id, brush] : originals.objects.brushes) {
        identify(brush.get());
    }
    std::ranges::for_each(inFileOrder(originals.objects.patches), identify);
    const auto copyOf = [&]<typename Object>(Object object, Id Object::* holder) {
        static_cast<Identity&>(object) = identities.at(object.id);
        object.*holder =
            originals.objects.entities.contains(object.*holder) ? identities.at(object.*holder).id : object.*holder;
        return object;
    };
    for (const Entity* original : inFileOrder(originals.objects.entities)) {
        copies.objects.put(copyOf(*original, &Entity::parent));
    }
    giveFreshNames(document.map(), copies.objects);
    std::vector<Brush> brushes;
    brushes.reserve(originals.objects.brushes.size());
    for (const auto& [id, brush] : originals.objects.brushes) {
        brushes.push_back(copyOf(*brush, &Brush::owner));
    }
    copyDrawOrder(originals.objects.brushes, brushes);
    for (Brush& brush : brushes) {
        copies.objects.put(std::move(brush));
    }
    for (const auto& [id, patch] : originals.objects.patches) {
        copies.objects.put(copyOf(*patch, &Patch::owner));
    }
    return copies;
}

Pieces duplicatedPieces(Document& document)
{
    return copiesOf(document, selectedPieces(document));
}

Bounds boundsOf(const MapChange& objects)
{
    Bounds all = Bounds::none();
    for (const auto& [id, brush] : objects.brushes) {
        all.include(brush && brush->shape.solid() != nullptr ? brush->shape.solid()->bounds() : Bounds::none());
    }
    for (const auto& [id, patch] : objects.patches) {
        all.include(patch ? boundsOf(*patch) : Bounds::none());
    }
    for (const auto& [id, entity] : objects.entities) {
        if (entity && entity->position) {
            all.include(*entity->position);
        }
    }
    return all;
}

Result<MapChange> transformed(const MapChange& objects, const Affine& affine, const Progress& progress)
{
    if (affine == Affine()) {
        return objects;
    }
    if (const double volume = std::abs(glm::determinant(affine.linear)); !std::isfinite(volume) || volume < 1e-12) {
        return refusal("That would flatten the selection");
    }
    MapChange changed;
    std::vector<Brush> brushes = transformedBrushes(objects.brushes, affine, progress);
    if (!progress(1)) {
        return refusal("That was cancelled");
    }
    auto next = brushes.begin();
    for (const auto& [id, original] : objects.brushes) {
        Brush& brush = *next++;
        if (original->shape.solid() != nullptr && brush.shape.solid() == nullptr) {
            return brush.shape.fault() == SolidFault::NoVolume ? refusalOf(id, {.what = "would have no volume"})
                                                               : outsideWorld("Brush", id);
        }
        if (original->shape.solid() != nullptr && !isClosed(*brush.shape.solid()) &&
            isClosed(*original->shape.solid())) {
            brush.shape = affine.isMove() ? closedAgain(brush.shape) : brush.shape;
            if (!isClosed(*brush.shape.solid())) {
                return refusalOf(id, {.what = "would have corners too close together to tell apart"});
            }
        }
        changed.put(std::move(brush));
    }
    for (const auto& [id, patch] : objects.patches) {
        Patch moved = affine.apply(*patch);
        if (moved.terrain && !affine.keepsUpright()) {
            return refusal("Terrain cannot be tilted. It turns only about the upright axis");
        }
        if (moved.terrain && !moved.terrain->isSound()) {
            return refusal("Terrain must stay within the world, with cells at least 1 unit wide");
        }
        if (Bounds::world().contains(boundsOf(*patch)) && !Bounds::world().contains(boundsOf(moved))) {
            return outsideWorld("Patch", id);
        }
        changed.put(std::move(moved));
    }
    const bool needsSizes = !objects.entities.empty() && !affine.isMove();
    const std::map<Id, Bounds> before = needsSizes ? boundsByOwner(objects) : std::map<Id, Bounds>();
    const std::map<Id, Bounds> after = needsSizes ? boundsByOwner(changed) : std::map<Id, Bounds>();
    const auto sizeOf = [](const Bounds& bounds) { return bounds.isNone() ? Vec3{0} : bounds.size(); };
    for (const auto& [id, original] : objects.entities) {
        if (!affine.isMove() && (original->isInstance() || isOpenInstance(*original)) && !isTurnOnFloor(affine)) {
            return refusal("An instance can only be moved, and turned about the upright axis. Make it unique first");
        }
        const std::optional<MemberSizes> sizes =
            before.contains(id) ? std::optional(MemberSizes{sizeOf(before.at(id)), sizeOf(after.at(id))})
                                : std::nullopt;
        Entity entity = transformedEntity(*original, affine, sizes);
        if (!Bounds::world().contains(entity.origin())) {
            return outsideWorld("Entity", id);
        }
        carryLinkFrame(entity, affine);
        changed.put(std::move(entity));
    }
    return changed;
}

Result<MapChange> movedBy(const MapChange& objects, const Vec3& offset)
{
    return transformed(objects, Affine::moving(offset));
}

std::unexpected<Problem> refusalOf(Id brush, const Problem& what)
{
    return refusal("Brush " + std::to_string(brush) + " " + what.what);
}

} // namespace brushwalk
