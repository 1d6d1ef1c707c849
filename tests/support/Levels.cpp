#include "tests/support/Levels.h"

#include "runtime/geometry/Angles.h"

#include <stdexcept>

namespace brushwalk::test {

Map mapFrom(std::string_view members)
{
    Result<LoadedMap> loaded =
        parseMap(R"({"format": "brushwalk-map", "version": 2, )" + std::string(members) + "}", "test");
    if (!loaded) {
        throw std::runtime_error(loaded.error().text());
    }
    return std::move(loaded->map);
}

Id addBrush(Map& map, const BrushShape& shape, Contents flags)
{
    if (shape.solid() == nullptr) {
        throw std::runtime_error("the test's brush " + std::string(describe(shape.fault())));
    }
    const Identity identity = map.newIdentity();
    MapChange change;
    change.put(Brush{identity, noId, shape, flags});
    map.apply(change);
    return identity.id;
}

Id addBox(Map& map, const Vec3& min, const Vec3& max, Contents flags)
{
    return addBrush(map, BrushShape::box({min, max}), flags);
}

Id addFloor(Map& map)
{
    return addBox(map, {-8192, -16, -8192}, {8192, 0, 8192});
}

Id addEntity(Map& map, std::string_view members, const std::optional<Bounds>& box)
{
    Entity entity = *mapFrom(R"("entities": [{)" + std::string(members) + "}]").entities().begin()->second;
    static_cast<Identity&>(entity) = map.newIdentity();
    MapChange change;
    change.put(entity);
    if (box) {
        change.put(Brush{map.newIdentity(), entity.id, BrushShape::box(*box)});
    }
    map.apply(change);
    return entity.id;
}

Map floorOnly(std::string_view preset)
{
    Map map;
    addFloor(map);
    map.apply({.player = PlayerSettings(preset)});
    return map;
}

void setPlayer(Map& map, std::string_view members)
{
    map.apply({.player = mapFrom(R"("player": {)" + std::string(members) + "}").playerSettings()});
}

BrushShape shapeOf(std::span<const PlanePoints> planes)
{
    std::vector<Face> faces;
    for (const PlanePoints& points : planes) {
        faces.push_back({.points = points});
    }
    return BrushShape(faces);
}

BrushShape turnedBox(const Bounds& box, double yaw, const Vec3& offset)
{
    const Orientation axes = Orientation::fromAngles(yaw);
    std::vector<Face> faces = BrushShape::box(box).faces();
    for (Face& face : faces) {
        for (Vec3& point : face.points) {
            point = offset + axes.right * point.x + axes.up * point.y - axes.forward * point.z;
        }
    }
    return BrushShape(faces);
}

BrushShape ramp(const Vec3& foot, double degrees, double height)
{
    const double run = height * cosDegrees(degrees) / sinDegrees(degrees);
    std::vector<Face> faces = BrushShape::box({foot + Vec3{-2048, 0, -run}, foot + Vec3{2048, 2 * height, 1}}).faces();
    faces.push_back({.points = {foot, foot + Vec3{64, 0, 0}, foot + Vec3{0, height, -run}}});
    return BrushShape(faces);
}

double volumeOf(const Map& map, const std::set<Id>& ids)
{
    double volume = 0;
    const auto add = [&](Id id) { volume += map.brush(id) != nullptr ? map.brush(id)->shape.solid()->volume() : 0; };
    for (const Id id : ids) {
        add(id);
        map.forEachWithin(id, add);
    }
    return volume;
}

} // namespace brushwalk::test
