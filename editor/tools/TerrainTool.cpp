#include "editor/document/TerrainEdits.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "editor/tools/Tool.h"
#include "runtime/collision/TriangleSweep.h"

namespace brushwalk {
namespace {

using TerrainMode = TerrainOptions::Mode;

/// The way between two dabs, as a share of the brush's radius.
constexpr double dabSpacing = 0.25;

struct TerrainSpot {
    const Patch* tile = nullptr;
    Vec3 point{0};
};

bool isSculptable(const Document& document, const Patch& patch)
{
    return patch.terrain && !patch.isDerived() && document.isEditable(patch.id);
}

/// The nearest editable terrain, holes and all, so that they can be filled. With `like`, that terrain alone.
std::optional<TerrainSpot> terrainAlong(const Document& document, const Ray& ray, const Patch* like)
{
    const double length = glm::length(ray.origin) + 4 * worldLimit;
    std::optional<TerrainSpot> spot;
    double nearest = std::numeric_limits<double>::infinity();
    document.index().visitAlong(ray, [&](const ObjectIndex::Entry& entry) {
        const Patch* const patch = document.map().patch(entry.id);
        if (patch == nullptr || !isSculptable(document, *patch) || (like != nullptr && !isSameTerrain(*patch, *like))) {
            return nearest;
        }
        const TerrainTile& tile = *patch->terrain;
        // Only the cells under the part of the ray that is within the tile's bounds can be met.
        const std::optional<Hull::Passage> passage =
            Hull(entry.bounds.grown(1)).passageOfRay(ray.origin, ray.at(length));
        if (!passage) {
            return nearest;
        }
        const Vec2 in = tile.lattice.placeOf(ray.at(std::max(passage->entry, 0.0) * length)) - Vec2(tile.first);
        const Vec2 out = tile.lattice.placeOf(ray.at(passage->exit * length)) - Vec2(tile.first);
        const auto cellAt = [&](const Vec2& place) {
            return LatticePoint(glm::clamp(place, Vec2{0}, Vec2(tile.cells - 1)));
        };
        forEachPoint(cellAt(glm::min(in, out) - 0.01), cellAt(glm::max(in, out) + 0.01), [&](const LatticePoint& cell) {
            for (const TerrainTile::Triangle& triangle : tile.trianglesOf(cell)) {
                const std::optional<Meeting> met =
                    meetBoxWithTriangle(ray.origin, ray.at(length), {}, tile.cornersOf(triangle));
                if (met && met->height / met->approach * length < nearest) {
                    nearest = met->height / met->approach * length;
                    spot = {patch, ray.at(nearest)};
                }
            }
        });
        return nearest;
    });
    return spot;
}

/// A view from the side sees the ground edge on. There the brush works in the plane through `depth`, or else through
/// the middle of the terrain in line with the pointer.
std::optional<TerrainSpot> terrainUnder(const Document& document, const Pointer& pointer,
                                        const std::optional<Vec3>& depth, const Patch* like = nullptr)
{
    if (pointer.view.flatAxis.value_or(1) == 1) {
        return terrainAlong(document, pointer.ray(), like);
    }
    const auto downAt = [&](const Vec3& place) {
        return terrainAlong(document, {horizontal(pointer.flatPoint(place)) + worldUp * worldLimit, -worldUp}, like);
    };
    if (const std::optional<TerrainSpot> spot = depth ? downAt(*depth) : std::nullopt; spot || like != nullptr) {
        return spot;
    }
    const Bounds slice = Bounds::between(pointer.flatPoint(Vec3{-worldLimit}), pointer.flatPoint(Vec3{worldLimit}));
    Bounds inLine = Bounds::none();
    for (const ObjectIndex::Entry& entry : document.index().near(slice.grown(worldUp * (2 * worldLimit)))) {
        const Patch* const patch = document.map().patch(entry.id);
        inLine.include(patch != nullptr && isSculptable(document, *patch) ? entry.bounds : Bounds::none());
    }
    return inLine.isNone() ? std::nullopt : downAt(inLine.center());
}

Dab::Kind dabKindFor(TerrainMode mode, const Pointer& pointer)
{
    using enum Dab::Kind;
    switch (pointer.shift ? TerrainMode::Smooth : mode) {
    case TerrainMode::Lower:
        return pointer.control ? Raise : Lower;
    case TerrainMode::Smooth:
        return Smooth;
    case TerrainMode::Flatten:
        return Flatten;
    case TerrainMode::Hole:
        return pointer.control ? Fill : Cut;
    case TerrainMode::Paint:
        return pointer.control ? Erase : Paint;
    default:
        return pointer.control ? Lower : Raise;
    }
}

/// The brush's rim, and where it is half as strong, laid over the ground.
Overlay brushRings(const Workbench& bench, const Patch& like, const Vec3& center)
{
    constexpr int corners = 48;
    const std::vector<const Patch*> tiles = tilesAround(bench.document, like, center, bench.terrain.radius);
    const auto onGround = [&](const Vec3& point) {
        for (const Patch* patch : tiles) {
            const TerrainTile& tile = *patch->terrain;
            if (const Vec2 place = tile.lattice.placeOf(point) - Vec2(tile.first);
                place == glm::clamp(place, Vec2{0}, Vec2(tile.cells))) {
                return tile.surfaceAt(place);
            }
        }
        return point;
    };
    Overlay overlay;
    for (const auto& [share, stroke] :
         {std::pair(1.0, Overlay::Stroke{handleColor, 2, true}), {0.5, {handleColor.withAlpha(130), 1, true}}}) {
        Polygon ring;
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 360.0 * corner / corners;
            ring.push_back(
                onGround(center + Vec3{cosDegrees(angle), 0, sinDegrees(angle)} * (share * bench.terrain.radius)));
        }
        overlay.addOutline(ring, stroke);
    }
    return overlay;
}

class Sculpt : public Gesture {
public:
    Sculpt(Workbench& bench, const Pointer& pointer, const TerrainSpot& start)
        : m_bench(bench), m_stroke(bench.document, *start.tile), m_start(start.point), m_latest(start.point),
          m_pixel(pointer.pixel), m_kind(dabKindFor(bench.terrain.mode, pointer))
    {
        // The marks of a selected terrain would hide the work, and be made anew for every dab.
        bench.document.preview({}, Selection{});
        if (m_kind == Dab::Kind::Paint) {
            m_ready = m_stroke.readyPaint(bench.material);
        }
        if (m_ready) {
            m_stroke.add(std::array{dabAt(m_start)});
        }
    }

    const Result<void>& ready() const { return m_ready; }

    Feedback update(const Pointer& pointer) override
    {
        if (!m_ready) {
            return {refusedText(m_ready.error())};
        }
        // The way is followed on the screen: where it slips off a ridge, the ground that the ridge hides is not
        // touched.
        const double spacing = dabSpacing * m_bench.terrain.radius;
        const double stride = std::max(1.0, spacing / 4 / std::max(pointer.view.unitsPerPixel(m_latest), 1e-3));
        const int steps = static_cast<int>(std::min(glm::length(pointer.pixel - m_pixel) / stride, 4096.0)) + 1;
        std::vector<Dab> dabs;
        std::optional<TerrainSpot> spot;
        for (int step = 1; step <= steps; ++step) {
            Pointer between = pointer;
            between.pixel = glm::mix(m_pixel, pointer.pixel, static_cast<double>(step) / steps);
            spot = terrainUnder(m_bench.document, between, m_start, &m_stroke.tile());
            if (spot && glm::length(horizontal(spot->point - m_latest)) >= spacing) {
                m_latest = spot->point;
                dabs.push_back(dabAt(m_latest));
            }
        }
        m_pixel = pointer.pixel;
        m_stroke.add(dabs);
        return {name(), spot ? brushRings(m_bench, m_stroke.tile(), spot->point) : Overlay()};
    }

    QString name() const override
    {
        // In the order of Dab::Kind.
        return QStringList{Document::tr("Raise Terrain"),  Document::tr("Lower Terrain"),
                           Document::tr("Smooth Terrain"), Document::tr("Flatten Terrain"),
                           Document::tr("Cut Hole"),       Document::tr("Fill Hole"),
                           Document::tr("Paint Terrain"),  Document::tr("Erase Paint")}
            .at(static_cast<int>(m_kind));
    }

private:
    Dab dabAt(const Vec3& point) const
    {
        return {m_kind, {point.x, m_start.y, point.z}, m_bench.terrain.radius, m_bench.terrain.strength};
    }

    Workbench& m_bench;
    TerrainStroke m_stroke;
    Vec3 m_start;
    /// Of the latest dab.
    Vec3 m_latest;
    Vec2 m_pixel;
    Dab::Kind m_kind;
    Result<void> m_ready;
};

class DrawTerrain : public Gesture {
public:
    DrawTerrain(Workbench& bench, const Pointer& pointer)
        : m_bench(bench), m_sideAxis(pointer.view.flatAxis != 1 ? pointer.view.flatAxis : std::nullopt),
          m_start(pointer.view.flatAxis ? pointer.flatPoint(Vec3{0}) : pickSurface(bench.document, pointer).point),
          m_corner(pointer, m_start)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const double cell = m_bench.terrain.cell;
        const Vec3 start = m_bench.grid.nearest(m_start);
        Vec3 cells = glm::clamp(glm::round(horizontal(m_corner.follow(pointer, false) - start) / cell), -1e6, 1e6);
        m_lattice = {start + glm::min(cells, 0.0) * cell, {cell, 0}, {0, cell}};
        if (m_sideAxis) {
            // A square, about the plane through the origin.
            cells[*m_sideAxis] = cells[2 - *m_sideAxis];
            m_lattice.origin[*m_sideAxis] = 0.0 - std::floor(std::abs(cells[*m_sideAxis]) / 2) * cell;
        }
        m_cells = glm::max(LatticePoint{std::abs(cells.x), std::abs(cells.z)}, 1);
        const Bounds box{m_lattice.origin, m_lattice.positionOf(m_cells, 0)};
        Feedback feedback{Document::tr("%1 × %2 cells of %3 units").arg(m_cells.x).arg(m_cells.y).arg(cell)};
        feedback.overlay.fills.push_back({sidesOf(box)[3], selectionColor.withAlpha(60)});
        feedback.overlay.addOutline(sidesOf(box)[3], {selectionColor, 2, true});
        return feedback;
    }

    QString name() const override { return {}; }

    Result<void> editOnRelease() override
    {
        Result<void> added =
            addTerrain(m_bench.document, m_lattice, m_cells, m_bench.material.empty() ? "grass" : m_bench.material);
        if (added) {
            m_bench.terrain.mode = TerrainMode::Raise;
        }
        return added;
    }

private:
    Workbench& m_bench;
    std::optional<int> m_sideAxis;
    Vec3 m_start;
    DragPoint m_corner;
    Lattice m_lattice;
    LatticePoint m_cells{1};
};

class TerrainTool : public Tool {
public:
    explicit TerrainTool(Workbench& bench) : m_bench(bench)
    {
        if (bench.terrain.mode == TerrainMode::Draw) {
            bench.terrain.mode = TerrainMode::Raise;
        }
    }

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        m_outcome = {};
        if (isDrawing()) {
            return std::make_unique<DrawTerrain>(m_bench, pointer);
        }
        if (const std::optional<TerrainSpot> spot = spotUnder(pointer)) {
            m_depth = spot->point;
            return std::make_unique<Sculpt>(m_bench, pointer, *spot);
        }
        return std::make_unique<ToolDrag>(
            [](const Pointer& /*now*/) { return refusedText({.what = "start the stroke on a terrain"}); }, [] {});
    }

    bool click(const Pointer& pointer) override
    {
        if (const std::optional<TerrainSpot> spot = isDrawing() ? std::nullopt : spotUnder(pointer)) {
            m_depth = spot->point;
            const Sculpt dab(m_bench, pointer, *spot);
            m_outcome = dab.ready();
            m_bench.document.commitPreview(dab.name());
        }
        return true;
    }

    bool turnWheel(int steps) override
    {
        m_bench.terrain = m_bench.terrain.widened(steps);
        return true;
    }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        const std::optional<TerrainSpot> spot = hovering && !isDrawing() ? spotUnder(pointer) : std::nullopt;
        return spot ? brushRings(m_bench, *spot->tile, spot->point) : Overlay();
    }

    QString hint() const override
    {
        if (isDrawing()) {
            return Document::tr("Drag out a new terrain  ·  Esc: leave the tool");
        }
        if (!m_outcome && m_bench.terrain.mode == TerrainMode::Paint) {
            return refusedText(m_outcome.error());
        }
        // In the order of the modes after the first.
        const QStringList uses{Document::tr("Drag to raise the ground  ·  Ctrl: lower"),
                               Document::tr("Drag to lower the ground  ·  Ctrl: raise"),
                               Document::tr("Drag to smooth the ground"),
                               Document::tr("Drag to level the ground with where you start"),
                               Document::tr("Drag to cut a hole  ·  Ctrl: fill it"),
                               Document::tr("Drag to paint the second material  ·  Ctrl: erase")};
        return uses.at(static_cast<int>(m_bench.terrain.mode) - 1) +
               Document::tr("  ·  Shift: smooth  ·  Ctrl+wheel: radius  ·  Red is too steep to walk");
    }

private:
    bool isDrawing() const { return m_bench.terrain.modeIn(m_bench.document.map()) == TerrainMode::Draw; }

    std::optional<TerrainSpot> spotUnder(const Pointer& pointer) const
    {
        return terrainUnder(m_bench.document, pointer, m_depth);
    }

    Workbench& m_bench;
    /// Where the latest stroke began.
    std::optional<Vec3> m_depth;
    /// Of the latest click.
    Result<void> m_outcome;
};

} // namespace

std::unique_ptr<Tool> makeTerrainTool(Workbench& bench)
{
    return std::make_unique<TerrainTool>(bench);
}

} // namespace brushwalk
