#include "editor/analysis/Reach.h"
#include "editor/document/Places.h"
#include "editor/tools/Marks.h"
#include "editor/tools/PlaceEntity.h"
#include "editor/tools/Tool.h"
#include "runtime/map/Text.h"

#include <utility>

namespace brushwalk {
namespace {

class RulerTool : public Tool {
public:
    explicit RulerTool(Workbench& bench) : m_bench(bench)
    {
        QObject::connect(&bench.document, &Document::changed, &m_listener, [this] { m_reach.reset(); });
    }

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        const std::optional<Ends> before = m_ends;
        const bool takesEnd = m_ends && pointer.pixelsTo(m_ends->to) < handlePixels;
        const Vec3 from = takesEnd ? m_ends->from : pointAt(pointer, depthAt(pointer));
        const auto follow = [this, from](const Pointer& now) {
            setEnds(Ends{from, pointAt(now, from)});
            return QString::fromStdString(report());
        };
        return std::make_unique<ToolDrag>(follow, [this, before] { setEnds(before); });
    }

    bool click(const Pointer& /*pointer*/) override { return true; }
    bool backOut() override { return std::exchange(m_ends, std::nullopt).has_value(); }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        Overlay overlay;
        if (hovering) {
            overlay.tags.push_back({pointAt(pointer, depthAt(pointer)), {255, 255, 255}, {}, 3});
        }
        if (!m_ends) {
            return overlay;
        }
        const auto& [from, to] = *m_ends;
        const Vec3 corner = to.y > from.y ? Vec3{to.x, from.y, to.z} : Vec3{from.x, to.y, from.z};
        overlay.addOutline({from, corner, to}, {{255, 255, 255, 150}, 1, true});
        overlay.lines.push_back({from, to, {handleColor, 2.5F, true}});
        const Reach& found = reach();
        const Color color = found.way < Reach::Way::Jump
                                ? Color{90, 230, 130}
                                : (found.way < Reach::Way::None ? Color{90, 210, 255} : Color{255, 130, 120});
        for (std::size_t tick = 1; tick < found.path.size(); ++tick) {
            overlay.lines.push_back({found.path[tick - 1], found.path[tick], {color, 2.5F, true}});
        }
        if (!found.path.empty()) {
            overlay.addEdges(m_bench.document.map().player().box().moved(found.path.back()),
                             {color.withAlpha(150), 1, true});
        }
        const std::string verdict = describe(found.way, m_bench.document.map().player());
        overlay.tags.insert(overlay.tags.end(),
                            {{from, handleColor},
                             {to, handleColor},
                             {(from + to) / 2.0, color, lengths() + ": " + verdict.substr(0, verdict.find(" ("))}});
        return overlay;
    }

    QString hint() const override
    {
        return m_ends
                   ? QString::fromStdString(report())
                   : Document::tr("Drag from where the player stands to where it should get  ·  Esc: leave the tool");
    }

private:
    struct Ends {
        Vec3 from;
        Vec3 to;

        bool operator==(const Ends&) const = default;
    };

    void setEnds(const std::optional<Ends>& ends)
    {
        if (std::exchange(m_ends, ends) != ends) {
            m_reach.reset();
        }
    }

    /// A side view measures through the middle of the smallest brush at the pointer, or just below it.
    Vec3 depthAt(Pointer pointer) const
    {
        pointer.pixel.y += handlePixels;
        const std::optional<Pick> pick = pickFirst(m_bench.document, pointer);
        return pick ? placeOf(m_bench.document.map(), pick->id)->center() : m_bench.reference.center();
    }

    Vec3 pointAt(const Pointer& pointer, const Vec3& depth) const
    {
        if (pointer.view.flatAxis != 1) {
            return gridPointAt(m_bench, pointer, depth).point;
        }
        const Pick ground = pickSurface(m_bench.document, pointer);
        return m_bench.grid.nearestOnPlane(ground.point, ground.normal);
    }

    const Reach& reach() const
    {
        if (!m_reach) {
            Simulation simulation(m_bench.document.map(), m_bench.document.world(), {m_ends->from});
            m_reach = findReach(simulation, m_ends->from, m_ends->to);
        }
        return *m_reach;
    }

    std::string lengths() const
    {
        const Vec3 way = m_ends->to - m_ends->from;
        const std::string across = readable(glm::length(horizontal(way)), 1) + " across";
        return way.y == 0 ? across : across + ", " + readable(std::abs(way.y), 1) + (way.y > 0 ? " up" : " down");
    }

    std::string report() const
    {
        const Vec3 way = m_ends->to - m_ends->from;
        return readable(glm::length(way), 1) + " long  ·  " + lengths() + "  ·  " +
               readable(atan2Degrees(way.y, glm::length(horizontal(way))), 1) + "°  ·  " +
               describe(reach().way, m_bench.document.map().player());
    }

    Workbench& m_bench;
    std::optional<Ends> m_ends;
    /// Found when it is first wanted, and again after an edit.
    mutable std::optional<Reach> m_reach;
    QObject m_listener;
};

} // namespace

std::unique_ptr<Tool> makeRulerTool(Workbench& bench)
{
    return std::make_unique<RulerTool>(bench);
}

} // namespace brushwalk
