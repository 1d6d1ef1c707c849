#pragma once

#include "editor/document/Document.h"
#include "editor/tools/Grid.h"
#include "editor/tools/Viewpoint.h"
#include "runtime/scene/Overlay.h"
#include "ui/views/DepthFade.h"

#include <QPainter>

namespace brushwalk {

/// The objects that can show in the area of a 2D view.
std::vector<ObjectIndex::Entry> objectsUnder(const Document& document, const Viewpoint& view, const QRect& area);

/// Where the planes of a section are dragged by: the low one, then the high one. Empty for a view that looks through
/// them.
std::vector<QRectF> gripsOf(const Section& section, const Viewpoint& view);

/// Paints the parts of a 2D view.
class FlatPainter {
public:
    /// It paints within `area` only.
    FlatPainter(QPaintDevice* device, const Viewpoint& view, const QRect& area);

    void paintImage(const QImage& image, const QRectF& place);
    void paintGrid(const Grid& grid);

    /// Objects that have been deleted are skipped. `highlighted` is sorted.
    void paintObjects(const Document& document, std::span<const ObjectIndex::Entry> objects,
                      std::span<const Id> highlighted, const DepthFade& fade);
    /// A floor that is seen edge-on is painted as a line.
    void paintFloors(std::span<const Overlay::Fill> floors, const std::optional<Section>& section);
    /// Only thin lines fade.
    void paintOverlay(const Overlay& overlay, const DepthFade& fade = {});
    /// Its two planes, seen edge on, each with its grip.
    void paintSection(const Section& section);
    void paintTags(std::span<const Overlay::Tag> tags, const Overlay& gizmo);
    /// The view's name and axes, and coordinates along two edges.
    void paintLabels(const QString& title);

private:
    void paintRelief(const QImage& relief, const TerrainTile& tile);
    QPointF pixelOf(const Vec3& point) const;
    double spacingOfAtLeast(double units, double pixels) const;
    /// Calls `visit(coordinate, line, isVertical)` for each line of a grid that is in sight.
    template <typename Visit>
    void forEachGridLine(double spacing, const Visit& visit) const;

    QPainter m_painter;
    Viewpoint m_view;
};

} // namespace brushwalk
