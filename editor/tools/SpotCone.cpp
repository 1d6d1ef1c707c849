#include "editor/tools/SpotCone.h"

#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

/// The handles are no further than this from the lamp, so that they stay in its room.
constexpr double furthestConeHandle = 160;
/// A handle that looks nearer than this to the lamp would take the drags that are meant to move it.
constexpr double nearestConeHandlePixels = 14;
constexpr double coneSnapDegrees = 5;

Vec3 wayAlongRim(const PointLight& light, double degrees)
{
    const Vec3 across = light.direction.x == 0 && light.direction.z == 0
                            ? Vec3{1, 0, 0}
                            : glm::normalize(glm::cross(light.direction, worldUp));
    const Vec3 outwards = across * cosDegrees(degrees) + glm::cross(light.direction, across) * sinDegrees(degrees);
    return light.direction * cosDegrees(light.cone / 2) + outwards * sinDegrees(light.cone / 2);
}

/// That of the axis is the first.
std::array<Vec3, 5> coneHandlesOf(const PointLight& light)
{
    const double distance = std::min(light.range, furthestConeHandle);
    std::array<Vec3, 5> handles{light.position + light.direction * distance};
    for (int quarter = 1; quarter <= 4; ++quarter) {
        handles.at(quarter) = light.position + wayAlongRim(light, 90.0 * quarter) * distance;
    }
    return handles;
}

struct ConeGrab {
    const Entity* entity = nullptr;
    Vec3 handle{0};
    bool aims = false;
};

std::optional<ConeGrab> grabCone(const Document& document, const Pointer& pointer)
{
    const Entity* const entity = onlySelectedSpotLight(document);
    const std::optional<PointLight> light = entity != nullptr ? lightOf(*entity) : std::nullopt;
    if (!light || pointer.pixelsTo(light->position) < nearestConeHandlePixels) {
        return std::nullopt;
    }
    const std::array<Vec3, 5> handles = coneHandlesOf(*light);
    // Seen from the side, two handles of the rim lie in line with that of the axis, which is the one that is meant.
    const auto nearest =
        pointer.pixelsTo(handles.front()) < handlePixels
            ? handles.begin()
            : std::ranges::min_element(handles, {}, [&](const Vec3& handle) { return pointer.pixelsTo(handle); });
    return pointer.pixelsTo(*nearest) < handlePixels
               ? std::optional(ConeGrab{entity, *nearest, nearest == handles.begin()})
               : std::nullopt;
}

class DragCone : public Gesture {
public:
    DragCone(Workbench& bench, const ConeGrab& grab)
        : m_bench(bench), m_original(*grab.entity), m_axis(lightOf(m_original)->direction), m_handle(grab.handle),
          m_aims(grab.aims)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const auto text = [](double degrees) { return QString::fromStdString(readable(degrees)); };
        const double step = m_bench.grid.snaps ? coneSnapDegrees : 1;
        const auto snapped = [step](double degrees) { return std::round(degrees / step) * step + 0.0; };
        const Vec3 way = pointUnder(pointer) - m_original.origin();
        Entity light = m_original;
        QString status;
        if (m_aims) {
            const double pitch = snapped(atan2Degrees(way.y, glm::length(horizontal(way))));
            light.yaw = std::abs(pitch) == 90 ? light.yaw : wrapDegrees(snapped(yawOf(way)));
            light.properties.setJson("pitch", toJson(pitch));
            status = Document::tr("Yaw %1°  ·  Pitch %2°").arg(text(light.yaw), text(pitch));
        } else {
            const double half = atan2Degrees(glm::length(glm::cross(m_axis, way)), glm::dot(m_axis, way));
            const double cone = std::max(snapped(2 * half), step);
            light.properties.setJson("cone", toJson(cone));
            status = Document::tr("Cone %1°").arg(text(cone));
        }
        MapChange change;
        change.put(std::move(light));
        m_bench.document.preview(change);
        return {status};
    }

    QString name() const override { return m_aims ? Document::tr("Aim Light") : Document::tr("Change Cone"); }

private:
    /// In perspective a light is aimed at the face under the pointer. Otherwise the handle keeps its depth.
    Vec3 pointUnder(const Pointer& pointer) const
    {
        if (pointer.view.flatAxis) {
            return pointer.flatPoint(m_handle);
        }
        if (const std::optional<Pick> face = m_aims ? pickFace(m_bench.document, pointer) : std::nullopt) {
            return face->point;
        }
        const Vec3& forward = pointer.view.axes.forward;
        const std::optional<double> distance = pointer.ray().distanceTo({forward, glm::dot(forward, m_handle)});
        return distance ? pointer.ray().at(*distance) : m_handle;
    }

    Workbench& m_bench;
    Entity m_original;
    Vec3 m_axis;
    Vec3 m_handle;
    bool m_aims;
};

} // namespace

const Entity* onlySelectedSpotLight(const Document& document)
{
    const Selection& selection = document.selection();
    const Entity* const entity = selection.size() == 1 ? document.map().entity(*selection.begin()) : nullptr;
    return entity != nullptr && isSpotLight(*entity) ? entity : nullptr;
}

Overlay coneMarks(const PointLight& light, bool hasHandles)
{
    const Overlay::Stroke faint{selectionColor.withAlpha(110), 1, true};
    const Overlay::Stroke strong{selectionColor, 1.5F, true};
    const double near = std::min(light.range, furthestConeHandle);
    Overlay overlay;
    Polygon nearRim;
    Polygon farRim;
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const Vec3 way = wayAlongRim(light, degrees);
        nearRim.push_back(light.position + way * near);
        farRim.push_back(light.position + way * light.range);
        if (degrees % 90 == 0) {
            overlay.lines.push_back({light.position, nearRim.back(), strong});
            overlay.lines.push_back({nearRim.back(), farRim.back(), faint});
        }
    }
    overlay.addOutline(nearRim, strong);
    overlay.addOutline(farRim, faint);
    overlay.lines.push_back({light.position, light.position + light.direction * light.range, faint});
    if (hasHandles) {
        for (const Vec3& handle : coneHandlesOf(light)) {
            overlay.tags.push_back(
                {.position = handle, .color = selectionColor, .pixels = overlay.tags.empty() ? 5.5 : 4});
        }
    }
    return overlay;
}

std::unique_ptr<Gesture> startDragCone(Workbench& bench, const Pointer& pointer)
{
    const std::optional<ConeGrab> grab = grabCone(bench.document, pointer);
    return grab ? std::make_unique<DragCone>(bench, *grab) : nullptr;
}

Overlay hoverDragCone(const Workbench& bench, const Pointer& pointer)
{
    Overlay overlay;
    if (const std::optional<ConeGrab> grab = grabCone(bench.document, pointer)) {
        overlay.lines.push_back({grab->entity->origin(), grab->handle, {handleColor, 3, true}});
        overlay.tags.push_back({.position = grab->handle, .color = handleColor, .pixels = 7});
    }
    return overlay;
}

} // namespace brushwalk
