#include "editor/document/DrawOrderEdits.h"
#include "editor/modelling/Carving.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "runtime/map/Solids.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

struct HeldFace {
    Brush brush;
    int face = 0;
};

Plane planeOf(const Map& map, const Pick& pick)
{
    return map.brush(pick.id)->shape.solid()->sideOfFace(pick.face)->plane;
}

/// The faces of selected brushes that lie in the plane move together.
std::vector<HeldFace> facesIn(const Document& document, const Plane& plane)
{
    std::vector<HeldFace> faces;
    for (const Brush* brush : brushesIn(document.map(), document.selection())) {
        const ConvexSolid* const solid = brush->shape.solid();
        for (const ConvexSolid::Side& side : solid != nullptr ? solid->sides() : std::span<const ConvexSolid::Side>()) {
            if (side.plane.coincidesWith(plane)) {
                faces.push_back({*brush, side.face});
            }
        }
    }
    return faces;
}

/// The faces, after each has been pushed by the distance.
Overlay highlight(std::span<const HeldFace> faces, double distance = 0)
{
    Overlay overlay;
    for (const HeldFace& held : faces) {
        const BrushShape shape =
            distance == 0 ? held.brush.shape : held.brush.shape.withFacePushed(held.face, distance);
        if (const ConvexSolid::Side* side = shape.solid() != nullptr ? shape.solid()->sideOfFace(held.face) : nullptr) {
            overlay.fills.push_back({shape.solid()->polygonOf(*side), handleColor.withAlpha(70)});
            overlay.addOutline(overlay.fills.back().polygon, {handleColor, 3, true});
        }
    }
    return overlay;
}

class PushFace : public Gesture {
public:
    PushFace(Workbench& bench, const Pointer& pointer, const Pick& grabbed)
        : m_bench(bench), m_plane(planeOf(bench.document.map(), grabbed)), m_faces(facesIn(bench.document, m_plane)),
          m_grabbed(grabbed.point), m_grip(reachOf(pointer)), m_splits(pointer.control), m_identities(bench.document)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const std::optional<double> reach = reachOf(pointer);
        m_grip = m_grip ? m_grip : reach;
        const double distance = reach ? snapped(*reach - *m_grip) : m_distance;
        const Result<void> done =
            distance == m_distance ? Result<void>() : (m_splits ? splitAt(distance) : pushBy(distance));
        m_distance = done ? distance : m_distance;
        const Bounds bounds = boundsOf(m_bench.document.map(), m_bench.document.selection());
        const QString verb = m_splits ? (m_distance < 0 ? Document::tr("Split at") : Document::tr("Extruded by"))
                                      : Document::tr("Face moved by");
        Feedback feedback{
            done ? QString("%1 %2  ·  %3").arg(verb, QString::fromStdString(readable(m_distance, 3)), sizeText(bounds))
                 : refusedText(done.error()),
            highlight(m_faces, m_distance)};
        feedback.overlay.append(guideMarks(bounds));
        return feedback;
    }

    QString name() const override
    {
        return m_splits ? (m_distance < 0 ? Document::tr("Split") : Document::tr("Extrude"))
                        : Document::tr("Move Face");
    }

private:
    std::optional<double> reachOf(const Pointer& pointer) const
    {
        return nearestAlongLine(pointer.ray(), m_grabbed, m_plane.normal);
    }

    /// An axial face lands on the grid, though it may stay where it was; any other moves by whole steps.
    double snapped(double distance) const
    {
        if (!m_plane.isAxial()) {
            return m_bench.grid.nearest(distance);
        }
        const double toGrid = m_bench.grid.nearest(m_plane.distance + distance) - m_plane.distance;
        return std::abs(distance) < std::abs(distance - toGrid) ? 0 : toGrid;
    }

    Result<void> pushBy(double distance)
    {
        MapChange change;
        for (const HeldFace& held : m_faces) {
            Brush brush = held.brush;
            brush.shape = distance == 0 ? brush.shape : brush.shape.withFacePushed(held.face, distance);
            if (brush.shape.solid() == nullptr) {
                return refusalOf(brush.id, {.what = "then " + std::string(describe(brush.shape.fault()))});
            }
            if (brush.shape.solid()->sideOfFace(held.face) == nullptr ||
                (!isClosed(*brush.shape.solid()) && distance != 0)) {
                return refusal("This face of brush " + std::to_string(brush.id) + " would vanish");
            }
            change.put(std::move(brush));
        }
        m_bench.document.preview(change);
        return {};
    }

    /// The new brushes outside, or the outer parts of those that are split, are selected.
    Result<void> splitAt(double distance)
    {
        if (distance == 0) {
            m_bench.document.cancelPreview();
            return {};
        }
        m_identities.rewind();
        Pieces pieces;
        for (const HeldFace& held : m_faces) {
            const BrushShape& shape = held.brush.shape;
            Brush outer = held.brush;
            static_cast<Identity&>(outer) = m_identities.next();
            if (distance > 0) {
                const Result<BrushShape> added = extruded(shape, held.face, distance);
                if (!added) {
                    return refusal("The new brush " + added.error().what);
                }
                outer.shape = *added;
            } else {
                const PlanePoints cut = shape.withFacePushed(held.face, distance).faces()[held.face].points;
                const std::optional<BrushShape> behind = clipped(shape, cut);
                const std::optional<BrushShape> before = clipped(shape, flipped(cut));
                if (!behind || !before) {
                    return refusalOf(held.brush.id, {.what = "is too thin to split there"});
                }
                Brush inner = held.brush;
                inner.shape = *behind;
                outer.shape = *before;
                pieces.objects.put(std::move(inner));
            }
            inheritDrawOrder(m_bench.document, std::span(&held.brush, 1), outer);
            pieces.selection.insert(outer.id);
            pieces.objects.put(std::move(outer));
        }
        m_bench.document.preview(pieces.objects, pieces.selection);
        return {};
    }

    Workbench& m_bench;
    Plane m_plane;
    std::vector<HeldFace> m_faces;
    Vec3 m_grabbed;
    std::optional<double> m_grip;
    bool m_splits;
    IdentityPool m_identities;
    double m_distance = 0;
};

} // namespace

std::unique_ptr<Gesture> startPushFace(Workbench& bench, const Pointer& pointer)
{
    const std::optional<Pick> grabbed = pickSelectedFace(bench.document, pointer);
    return grabbed ? std::make_unique<PushFace>(bench, pointer, *grabbed) : nullptr;
}

Overlay hoverPushFace(const Workbench& bench, const Pointer& pointer)
{
    const Map& map = bench.document.map();
    const std::optional<Pick> grabbed = pickSelectedFace(bench.document, pointer);
    return grabbed ? highlight(facesIn(bench.document, planeOf(map, *grabbed))) : Overlay{};
}

} // namespace brushwalk
