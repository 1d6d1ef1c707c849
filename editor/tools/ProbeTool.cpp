#include "editor/document/Places.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Tool.h"
#include "editor/tools/WalkMarks.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"

#include <utility>

namespace brushwalk {
namespace {

class ProbeTool : public Tool {
public:
    explicit ProbeTool(Workbench& bench) : m_bench(bench) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        const auto restore = [this, before = m_ends] { m_ends = before; };
        for (const int end : {1, 0}) {
            if (m_ends && pointer.pixelsTo(m_ends->at(end)) < handlePixels) {
                const auto follow = [this, end,
                                     point = DragPoint(pointer, m_ends->at(end))](const Pointer& now) mutable {
                    m_ends->at(end) = inWorld(point.follow(now, now.alt));
                    return answer();
                };
                return std::make_unique<ToolDrag>(follow, restore);
            }
        }
        const Vec3 from = startAt(pointer);
        const Vec3 grip = pointer.view.flatAxis ? from : pickSurface(m_bench.document, pointer).point;
        const auto follow = [this, from, grip, point = DragPoint(pointer, grip)](const Pointer& now) mutable {
            m_ends = {from, inWorld(from + point.follow(now, now.alt) - grip)};
            return answer();
        };
        return std::make_unique<ToolDrag>(follow, restore);
    }

    bool click(const Pointer& /*pointer*/) override { return true; }
    bool backOut() override { return std::exchange(m_ends, std::nullopt).has_value(); }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        Overlay overlay;
        if (!m_ends) {
            if (hovering) {
                addSweptShape(overlay, queryOf({}), startAt(pointer), {{255, 255, 255, 150}, 1, true});
                overlay.tags.push_back({startAt(pointer), {255, 255, 255}, {}, 3});
            }
            return overlay;
        }
        const Sweep query = queryOf(*m_ends);
        const Trace trace = m_bench.document.world().sweep(query, m_bench.poses);
        const Color color = trace.hit ? failColor : passColor;
        const Overlay::Stroke faint{{255, 255, 255, 110}, 1, true};
        overlay.lines.push_back({query.from, trace.impact, {passColor, 2.5F, true}});
        overlay.lines.push_back({trace.impact, query.to, faint});
        addSweptShape(overlay, query, query.from, faint);
        addSweptShape(overlay, query, trace.impact, {color, 2, true});
        if (trace.hit) {
            const auto posed = std::ranges::find(m_bench.poses, trace.entity, &PosedEntity::entity);
            const ImpactSite site = siteOf(m_bench.document.map(), trace,
                                           query.isSphere() ? Bounds::around(Vec3{0}, query.radius) : query.box,
                                           posed != m_bench.poses.end() ? posed->pose : Pose(), query.radius);
            addSiteMark(overlay, site, 32, {color, 2.5F, true});
            if (!site.face.empty()) {
                overlay.fills.push_back({site.face, color.withAlpha(70)});
            }
        }
        overlay.tags.insert(overlay.tags.end(), {{query.from, handleColor},
                                                 {query.to, handleColor},
                                                 {trace.impact + worldUp * query.box.max.y, color, verdictOf(trace)}});
        return overlay;
    }

    QString hint() const override
    {
        return m_ends ? answer()
                      : Document::tr("Drag the probe through the level, then drag either end  ·  Alt: up and down  ·  "
                                     "Esc: leave the tool");
    }

private:
    using Ends = std::array<Vec3, 2>;

    static Vec3 inWorld(const Vec3& point) { return glm::clamp(point, -worldLimit, worldLimit); }

    static std::string verdictOf(const Trace& trace)
    {
        if (!trace.hit) {
            return "no hit";
        }
        return trace.startSolid ? "starts inside " + nameOfHit(trace)
                                : nameOfHit(trace) + " at ratio " + readable(trace.ratio, 3);
    }

    Sweep queryOf(const Ends& ends) const
    {
        const ProbeOptions& options = m_bench.probe;
        const Vec3 half = horizontal(options.size) / 2.0;
        return {.from = ends[0],
                .to = ends[1],
                .box = options.shape == ProbeOptions::Shape::Box ? Bounds{-half, half + worldUp * options.size.y}
                                                                 : Bounds(),
                .filter = options.filter,
                .radius = options.shape == ProbeOptions::Shape::Sphere ? options.radius : 0};
    }

    /// Clear of the surface under the pointer. A side view keeps the depth of the last probe, or takes that of the
    /// brush there.
    Vec3 startAt(const Pointer& pointer) const
    {
        if (pointer.view.flatAxis && pointer.view.flatAxis != 1) {
            const std::optional<Pick> pick = pickFirst(m_bench.document, pointer);
            return pointer.flatPoint(
                m_ends ? m_ends->front()
                       : (pick ? placeOf(m_bench.document.map(), pick->id)->center() : m_bench.reference.center()));
        }
        constexpr double rayClearance = 16;
        const Pick surface = pickSurface(m_bench.document, pointer);
        const Sweep shape = queryOf({});
        double depth = shape.isSphere() ? shape.radius : (shape.box == Bounds() ? rayClearance : 0);
        for (int corner = 0; corner < 8; ++corner) {
            depth = std::max(depth, -glm::dot(shape.box.corner(corner), surface.normal));
        }
        return surface.point + surface.normal * (depth + tolerance::skin);
    }

    QString answer() const
    {
        const Document& document = m_bench.document;
        Sweep query = queryOf(*m_ends);
        const Trace trace = document.world().sweep(query, m_bench.poses);
        std::vector<std::string> parts{verdictOf(trace)};
        if (trace.hit) {
            parts.push_back(trace.brush != noId
                                ? "face " + nameOfFace(trace) + ", " + contentsFlags().describe(trace.contents)
                                : "its body");
            parts.push_back("stops at " + shownAxes().text(trace.impact));
            parts.push_back("normal " + shownAxes().text(trace.plane.normal));
        }
        query.to = trace.impact;
        for (const Candidate& ignored : document.world().ignoredAlong(query, m_bench.poses)) {
            parts.push_back("passes " +
                            nameOfHit({.kind = ignored.kind,
                                       .brush = ignored.brush,
                                       .entity = ignored.entity,
                                       .isPatch = ignored.isPatch,
                                       .isTerrain = ignored.isTerrain}) +
                            ": " + explainIgnoring(document.map(), ignored, query.filter, "the probe's").text);
        }
        return QString::fromStdString(joined(parts, "  ·  "));
    }

    Workbench& m_bench;
    std::optional<Ends> m_ends;
};

} // namespace

std::unique_ptr<Tool> makeProbeTool(Workbench& bench)
{
    return std::make_unique<ProbeTool>(bench);
}

} // namespace brushwalk
