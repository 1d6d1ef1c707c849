#include "editor/tools/DragPoint.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"
#include "runtime/map/Facing.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

constexpr double ringReachPixels = 7;
/// A ring that looks smaller than this would take the drags that are meant to move the spawn.
constexpr double smallestRingPixels = 20;
constexpr double snapDegrees = 15;

struct Grab {
    const Entity* spawn = nullptr;
    Vec3 point{0};
};

std::optional<Grab> grabRing(const Document& document, const Pointer& pointer)
{
    const Entity* const spawn = onlySelectedSpawn(document);
    if (spawn == nullptr || pointer.view.flatAxis.value_or(1) != 1) {
        return std::nullopt;
    }
    const Polygon ring = turnRing(document.map().player(), *spawn);
    const std::optional<Vec2> middle = pointer.view.project(averageOf(ring));
    if (!middle || glm::length(*middle - pointer.pixel) < smallestRingPixels) {
        return std::nullopt;
    }
    for (std::size_t corner = 0; corner < ring.size(); ++corner) {
        const auto [pixels, point] =
            pointer.view.nearestOnSegment(pointer.pixel, ring[corner], ring[(corner + 1) % ring.size()]);
        if (pixels < ringReachPixels) {
            return Grab{spawn, point};
        }
    }
    return std::nullopt;
}

Overlay litRing(const Player& player, const Entity& spawn)
{
    Overlay overlay;
    overlay.addOutline(turnRing(player, spawn), {handleColor, 3, true});
    return overlay;
}

class TurnSpawn : public Gesture {
public:
    TurnSpawn(Workbench& bench, const Pointer& pointer, const Grab& grab)
        : m_bench(bench), m_original(*grab.spawn), m_grabbedYaw(yawTowards(grab.point)), m_handle(pointer, grab.point)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const double step = m_bench.grid.snaps ? snapDegrees : 1;
        const double yaw = m_original.yaw + yawTowards(m_handle.follow(pointer, false)) - m_grabbedYaw;
        Entity spawn = m_original;
        Facing facing = facingOf(spawn);
        facing.yaw = wrapDegrees(std::round(yaw / step) * step) + 0.0;
        setFacing(spawn, facing);
        MapChange change;
        change.put(spawn);
        m_bench.document.preview(change);
        return {Document::tr("Yaw %1°").arg(QString::fromStdString(readable(spawn.yaw))),
                litRing(m_bench.document.map().player(), spawn)};
    }

    QString name() const override { return Document::tr("Turn"); }

private:
    double yawTowards(const Vec3& point) const { return yawOf(point - m_original.origin()); }

    Workbench& m_bench;
    Entity m_original;
    double m_grabbedYaw;
    DragPoint m_handle;
};

} // namespace

std::unique_ptr<Gesture> startTurnSpawn(Workbench& bench, const Pointer& pointer)
{
    const std::optional<Grab> grab = grabRing(bench.document, pointer);
    return grab ? std::make_unique<TurnSpawn>(bench, pointer, *grab) : nullptr;
}

Overlay hoverTurnSpawn(const Workbench& bench, const Pointer& pointer)
{
    const std::optional<Grab> grab = grabRing(bench.document, pointer);
    return grab ? litRing(bench.document.map().player(), *grab->spawn) : Overlay{};
}

} // namespace brushwalk
