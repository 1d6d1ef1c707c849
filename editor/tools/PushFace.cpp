#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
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

Overlay highlight(const Map& map, std::span<const HeldFace> faces)
{
    Overlay overlay;
    for (const HeldFace& held : faces) {
        const ConvexSolid& solid = *map.brush(held.brush.id)->shape.solid();
        const Polygon polygon = solid.polygonOf(*solid.sideOfFace(held.face));
        overlay.fills.push_back({polygon, handleColor.withAlpha(70)});
        overlay.addOutline(polygon, {handleColor, 3, true});
    }
    return overlay;
}

class PushFace : public Gesture {
public:
    PushFace(Workbench& bench, const Pointer& pointer, const Pick& grabbed)
        : m_bench(bench), m_plane(planeOf(bench.document.map(), grabbed)), m_faces(facesIn(bench.document, m_plane)),
          m_grabbed(grabbed.point), m_grip(reachOf(pointer))
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const std::optional<double> reach = reachOf(pointer);
        m_grip = m_grip ? m_grip : reach;
        const QString refused = reach ? pushBy(snapped(*reach - *m_grip)) : QString();
        const Document& document = m_bench.document;
        const QString status = Document::tr("Face moved by %1  ·  %2")
                                   .arg(QString::fromStdString(readable(m_distance, 3)),
                                        sizeText(boundsOf(document.map(), document.selection())));
        return {refused.isEmpty() ? status : refused, highlight(document.map(), m_faces)};
    }

    QString name() const override { return Document::tr("Move Face"); }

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

    /// Returns the reason when it is refused; the faces then stay where they last were.
    QString pushBy(double distance)
    {
        if (distance == m_distance) {
            return {};
        }
        MapChange change;
        for (const HeldFace& held : m_faces) {
            Brush brush = held.brush;
            brush.shape = brush.shape.withFacePushed(held.face, distance);
            if (brush.shape.solid() == nullptr) {
                return Document::tr("Refused: brush %1 then %2")
                    .arg(brush.id)
                    .arg(QString::fromUtf8(describe(brush.shape.fault())));
            }
            if (brush.shape.solid()->sideOfFace(held.face) == nullptr) {
                return Document::tr("Refused: this face of brush %1 would vanish").arg(brush.id);
            }
            change.put(std::move(brush));
        }
        m_bench.document.preview(change);
        m_distance = distance;
        return {};
    }

    Workbench& m_bench;
    Plane m_plane;
    std::vector<HeldFace> m_faces;
    Vec3 m_grabbed;
    std::optional<double> m_grip;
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
    return grabbed ? highlight(map, facesIn(bench.document, planeOf(map, *grabbed))) : Overlay{};
}

} // namespace brushwalk
