#include "editor/document/Selecting.h"

#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "editor/document/MaterialEdits.h"
#include "editor/document/Places.h"
#include "runtime/base/Text.h"
#include "runtime/map/Solids.h"

namespace brushwalk {
namespace {

constexpr double touchingReach = 0.01;

/// Brushes, patches and markers.
Selection placedWhere(const Document& document, const std::function<bool(Id)>& test)
{
    Selection found = document.map().allIds();
    std::erase_if(found, [&](Id id) {
        return (document.map().brush(id) == nullptr && !placeOf(document.map(), id)) || !document.isEditable(id) ||
               !test(id);
    });
    return found;
}

std::optional<ConvexSolid> solidOf(const Map& map, Id id)
{
    if (const Brush* brush = map.brush(id)) {
        return brush->shape.solid() != nullptr ? std::optional(*brush->shape.solid()) : std::nullopt;
    }
    // A flat patch has bounds with no volume.
    const double padding = map.patch(id) != nullptr ? touchingReach : 0;
    const auto box = ConvexSolid::fromBox(placeOf(map, id).value_or(Bounds{}).grown(padding));
    return box ? std::optional(*box) : std::nullopt;
}

void addToList(Document& document, const QString& name, Focus::Ids Focus::* list, Selection ids,
               const Selection& selection)
{
    Focus focus = document.focus();
    ids.insert((*(focus.*list)).begin(), (*(focus.*list)).end());
    focus.*list = Focus::Ids(std::move(ids));
    focus.faces.clear();
    document.edit(name, {}, selection, focus);
}

void clearList(Document& document, const QString& name, Focus::Ids Focus::* list)
{
    Focus focus = document.focus();
    focus.*list = Focus::Ids((*(focus.*list)).contains(noId) ? std::set{noId} : std::set<Id>());
    document.edit(name, {}, std::nullopt, focus);
}

} // namespace

Selection editableWhere(const Document& document, const std::function<bool(Id)>& test)
{
    Selection targets;
    for (const Id id : placedWhere(document, test)) {
        targets.insert(clickTarget(document, id));
    }
    return targets;
}

FaceSelection facesOf(const Brush& brush)
{
    FaceSelection faces;
    for (const ConvexSolid::Side& side : brush.shape.solid()->sides()) {
        faces.insert({brush.id, side.face});
    }
    return faces;
}

FaceSelection surfaceAround(const Document& document, const FaceRef& face)
{
    const Map& map = document.map();
    const Plane plane = map.brush(face.brush)->shape.solid()->sideOfFace(face.face)->plane;
    const auto liesInPlane = [&](const ConvexSolid& solid, const ConvexSolid::Side& side) {
        return glm::dot(side.plane.normal, plane.normal) > 0 &&
               std::ranges::all_of(solid.polygonOf(side), [&](const Vec3& corner) {
                   return std::abs(plane.heightOf(corner)) < touchingReach;
               });
    };
    FaceSelection surface{face};
    for (std::vector<Id> open{face.brush}; !open.empty();) {
        const ConvexSolid& from = *map.brush(open.back())->shape.solid();
        open.pop_back();
        for (const ObjectIndex::Entry& entry : document.index().near(from.bounds().grown(touchingReach))) {
            const Brush* const brush = map.brush(entry.id);
            if (brush == nullptr || !document.isEditable(entry.id)) {
                continue;
            }
            const ConvexSolid& solid = *brush->shape.solid();
            for (const ConvexSolid::Side& side : solid.sides()) {
                if (!surface.contains({entry.id, side.face}) && liesInPlane(solid, side) &&
                    solidsMeet(from, solid, touchingReach)) {
                    surface.insert({entry.id, side.face});
                    open.push_back(entry.id);
                }
            }
        }
    }
    return surface;
}

void selectAll(Document& document)
{
    document.select(editableWhere(document, [](Id) { return true; }));
}

void invertSelection(Document& document)
{
    document.select(editableWhere(document, [&](Id id) { return !covers(document.map(), document.selection(), id); }));
}

void selectWithBrushes(Document& document, bool inside)
{
    document.interruptGesture();
    const Map& map = document.map();
    MapChange removal;
    Selection found;
    for (const Brush* tool : solidsIn(map, document.selection())) {
        const ConvexSolid& region = *tool->shape.solid();
        removal.remove(map, tool->id);
        for (const ObjectIndex::Entry& entry : document.index().near(region.bounds().grown(touchingReach))) {
            const std::optional<ConvexSolid> solid = solidOf(map, entry.id);
            if (solid && document.isEditable(entry.id) && !covers(map, document.selection(), entry.id) &&
                (inside
                     ? std::ranges::all_of(solid->vertices(), [&](const Vec3& vertex) { return holds(region, vertex); })
                     : solidsMeet(region, *solid, touchingReach))) {
                found.insert(entry.id);
            }
        }
    }
    Selection targets;
    std::ranges::transform(found, std::inserter(targets, targets.end()),
                           [&](Id id) { return clickTarget(document, id); });
    if (inside) {
        std::erase_if(targets, [&](Id target) {
            return std::ranges::any_of(withDerived(map, {target}),
                                       [&](Id id) { return placeOf(map, id) && !found.contains(id); });
        });
    }
    removeEmptiedEntities(map, removal);
    document.edit(inside ? Document::tr("Select Inside") : Document::tr("Select Touching"), removal, targets);
}

void selectByMaterial(Document& document, const std::string& material)
{
    document.select(placedWhere(document, [&](Id id) {
        if (const Patch* patch = document.map().patch(id)) {
            return hasMaterial(*patch, material);
        }
        const Brush* const brush = document.map().brush(id);
        return brush != nullptr && std::ranges::any_of(brush->shape.faces(), [&](const Face& face) {
                   return equalIgnoringCase(face.material, material);
               });
    }));
}

void selectByContents(Document& document, Contents flag)
{
    const Map& map = document.map();
    document.select(placedWhere(
        document, [&](Id id) { return map.brush(id) != nullptr && (map.brush(id)->contents & flag) != 0; }));
}

void selectByClass(Document& document, const std::string& className)
{
    Selection found;
    for (const auto& [id, entity] : document.map().entities()) {
        if (equalIgnoringCase(entity->className, className) && !entity->isLayer() && document.isEditable(id)) {
            found.insert(id);
        }
    }
    document.select(found);
}

void hideSelection(Document& document)
{
    addToList(document, Document::tr("Hide"), &Focus::hidden, document.selection(), {});
}

void isolateSelection(Document& document)
{
    const Map& map = document.map();
    Selection others = map.allIds();
    std::erase_if(others, [&](Id id) {
        return map.isDerived(id) || (!placeOf(map, id) && map.derivedOf(id).empty()) ||
               covers(map, document.selection(), id);
    });
    addToList(document, Document::tr("Isolate"), &Focus::hidden, std::move(others), document.selection());
}

void lockSelection(Document& document)
{
    addToList(document, Document::tr("Lock"), &Focus::locked, document.selection(), {});
}

void showAll(Document& document)
{
    clearList(document, Document::tr("Show All"), &Focus::hidden);
}

void unlockAll(Document& document)
{
    clearList(document, Document::tr("Unlock All"), &Focus::locked);
}

} // namespace brushwalk
