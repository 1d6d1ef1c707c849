#include "runtime/lighting/Lightmap.h"

#include <numeric>

namespace brushwalk {
namespace {

constexpr int longestChart = 192;
/// Units off a surface and in from its edge, so that a ray does not start in the brush or in the wall beside it.
constexpr double lift = 0.5;
/// A step in brightness between two luxels that is taken for the edge of a shadow, and smoothed.
constexpr double shadowStep = 0.1;

using Values = std::vector<std::optional<Vec3>>;

Color encoded(const Vec3& light)
{
    // Many lights together level off, and keep their hue.
    const double strongest = largestComponent(light);
    const Vec3 held = strongest > 1 ? light * ((2 - std::exp((1 - strongest) * 0.7)) / strongest) : light;
    const glm::u8vec3 bytes = glm::round(glm::clamp(held / 2.0, 0.0, 1.0) * 255.0);
    return {bytes.x, bytes.y, bytes.z};
}

/// The point itself if it is in the polygon, or else the nearest one on its rim; either way a little off the rim.
Vec3 nearestWithin(const Polygon& polygon, const Vec3& normal, const Vec3& point)
{
    bool isInside = true;
    Vec3 nearest = polygon[0];
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vec3& from = polygon[corner];
        const Vec3 edge = polygon[(corner + 1) % polygon.size()] - from;
        const double inwards = glm::dot(glm::cross(normal, edge), point - from);
        if (inwards > 0 && inwards * inwards > lift * lift * glm::dot(edge, edge)) {
            continue;
        }
        const Vec3 onEdge = from + edge * std::clamp(glm::dot(point - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
        if (std::exchange(isInside, false) || glm::distance(onEdge, point) < glm::distance(nearest, point)) {
            nearest = onEdge;
        }
    }
    if (isInside) {
        return point;
    }
    const Vec3 toMiddle = averageOf(polygon) - nearest;
    return nearest + toMiddle * std::min(1.0, 2 * lift / std::max(glm::length(toMiddle), lift));
}

template <typename Visit>
void forEachNeighbour(const Values& values, const glm::ivec2& size, int index, const Visit& visit)
{
    const glm::ivec2 place{index % size.x, index / size.x};
    for (int y = std::max(place.y - 1, 0); y <= std::min(place.y + 1, size.y - 1); ++y) {
        for (int x = std::max(place.x - 1, 0); x <= std::min(place.x + 1, size.x - 1); ++x) {
            if (const std::optional<Vec3>& value = values[y * size.x + x]) {
                visit(*value);
            }
        }
    }
}

/// A luxel under another brush is filled in from its neighbours: filtering would otherwise spread its darkness.
Values filledIn(const Values& values, const glm::ivec2& size)
{
    Values filled = values;
    for (int index = 0; index < std::ssize(values); ++index) {
        glm::dvec4 sum{0};
        if (!values[index]) {
            forEachNeighbour(values, size, index, [&](const Vec3& value) { sum += glm::dvec4(value, 1); });
        }
        if (sum.w > 0) {
            filled[index] = Vec3(sum) / sum.w;
        }
    }
    return filled;
}

} // namespace

Lightmap::Lightmap(const Lighting& lighting, const Occluders& occluders, double luxelSize)
    : m_lighting(lighting), m_occluders(occluders), m_luxelSize(luxelSize)
{
}

Lightmap::Chart Lightmap::addFace(const Polygon& face, const Vec3& normal, const Polygon& corners)
{
    const int depth = dominantAxis(normal);
    const auto flat = [depth](const Vec3& point) { return Vec2{point[(depth + 1) % 3], point[(depth + 2) % 3]}; };
    Bounds region = Bounds::none();
    std::ranges::for_each(face, [&](const Vec3& point) { region.include(point); });
    double step = m_luxelSize;
    while (largestComponent(region.size()) > step * (longestChart - 2)) {
        step *= 2;
    }
    // The luxels of all faces keep to one lattice, so that no seam shows between two in one plane.
    const Vec2 first = glm::floor(flat(region.min) / step + 1e-6);
    const glm::ivec2 size = glm::ceil(flat(region.max) / step - 1e-6) - first + 1.0;
    std::vector<Vec2> places;
    std::ranges::transform(corners, std::back_inserter(places),
                           [&](const Vec3& point) { return flat(point) / step - first; });

    const double distance = glm::dot(normal, face[0]);
    const auto sampleAt = [&](const Vec2& place) {
        Vec3 point{0};
        point[(depth + 1) % 3] = (first.x + place.x) * step;
        point[(depth + 2) % 3] = (first.y + place.y) * step;
        point[depth] = (distance - glm::dot(normal, point)) / normal[depth];
        const Vec3 within = nearestWithin(face, normal, point);
        // Past the face's edge there may be more floor, or a wall with another room behind it.
        const Vec3 beyond = point + (point - within) * 0.01;
        const bool goesOn = within == point || m_occluders.isClear(within + normal * lift, beyond + normal * lift);
        return Sample{(goesOn ? point : within) + normal * lift, normal};
    };
    return add(size, region.grown(step), sampleAt, std::move(places));
}

Lightmap::Chart Lightmap::addPatch(const PatchSurface& patch, double side)
{
    const glm::ivec2 grid(patch.columns, patch.vertices.size() / patch.columns);
    const auto vertexAt = [&](int x, int y) -> const PatchSurface::Vertex& { return patch.vertices[y * grid.x + x]; };
    Vec2 length{0};
    for (int x = 1; x < grid.x; ++x) {
        length.x += glm::distance(vertexAt(x, grid.y / 2).position, vertexAt(x - 1, grid.y / 2).position);
    }
    for (int y = 1; y < grid.y; ++y) {
        length.y += glm::distance(vertexAt(grid.x / 2, y).position, vertexAt(grid.x / 2, y - 1).position);
    }
    const glm::ivec2 size = glm::clamp(glm::ceil(length / m_luxelSize) + 1.0, 3.0, double{longestChart});
    std::vector<Vec2> places;
    places.reserve(patch.vertices.size());
    for (const PatchSurface::Vertex& vertex : patch.vertices) {
        places.push_back(vertex.across * Vec2(size - 1));
    }
    const auto sampleAt = [&](const Vec2& place) {
        const Vec2 within = glm::clamp(place / Vec2(size - 1), 0.01, 0.99) * Vec2(grid - 1);
        const glm::ivec2 cell = within;
        const Vec2 part = within - Vec2(cell);
        const auto blend = [&](Vec3 PatchSurface::Vertex::* member) {
            const auto along = [&](int y) {
                return glm::mix(vertexAt(cell.x, y).*member, vertexAt(cell.x + 1, y).*member, part.x);
            };
            return glm::mix(along(cell.y), along(cell.y + 1), part.y);
        };
        const Vec3 normal = blend(&PatchSurface::Vertex::normal) * side;
        return Sample{blend(&PatchSurface::Vertex::position) + normal * (4 * lift), normal};
    };
    return add(size, patch.bounds, sampleAt, std::move(places));
}

Lightmap::Chart Lightmap::addTerrain(const TerrainTile& tile, double side)
{
    // A whole number to a cell, so that two tiles sample their common edge at the same points.
    constexpr double mostPerCell = 4;
    const Vec2 cellSize{glm::length(tile.lattice.across), glm::length(tile.lattice.along)};
    const Vec2 perCell = glm::clamp(glm::round(cellSize / m_luxelSize), 1.0, mostPerCell);
    std::vector<Vec2> places;
    std::vector<Vec3> normals;
    forEachPoint({0, 0}, tile.cells, [&](const LatticePoint& point) {
        places.push_back(Vec2(point) * perCell);
        normals.push_back(tile.normalAt(point));
    });
    const auto sampleAt = [&](const Vec2& luxel) {
        const Vec2 place = glm::clamp(luxel / perCell, Vec2{0}, Vec2(tile.cells));
        const LatticePoint cell = glm::min(LatticePoint(place), tile.cells - 1);
        const auto along = [&](int y) {
            return glm::mix(normals[tile.indexOf({cell.x, y})], normals[tile.indexOf({cell.x + 1, y})],
                            place.x - cell.x);
        };
        return Sample{tile.surfaceAt(place) + worldUp * (4 * lift * side),
                      glm::normalize(glm::mix(along(cell.y), along(cell.y + 1), place.y - cell.y)) * side};
    };
    return add(LatticePoint(Vec2(tile.cells) * perCell) + 1, tile.bounds(), sampleAt, std::move(places));
}

Lightmap::Chart Lightmap::addSpot(const Vec3& point)
{
    const std::vector<const PointLight*> lights = lightsNear({point, point});
    Vec3 brightest = m_lighting.daylight.ambient;
    for (const Plane& side : planesOf({})) {
        brightest = glm::max(brightest, lightAt({point, side.normal}, lights).value_or(Vec3{0}));
    }
    return addEven(encoded(glm::mix(m_lighting.daylight.ambient, brightest, 0.8)));
}

Lightmap::Chart Lightmap::addFullLight()
{
    return addEven(encoded(Vec3{1.25}));
}

std::vector<const PointLight*> Lightmap::lightsNear(const Bounds& region) const
{
    std::vector<const PointLight*> near;
    for (const PointLight& light : m_lighting.lights) {
        if (glm::distance(glm::clamp(light.position, region.min, region.max), light.position) < light.range) {
            near.push_back(&light);
        }
    }
    return near;
}

std::optional<Vec3> Lightmap::lightAt(const Sample& sample, std::span<const PointLight* const> lights) const
{
    if (m_occluders.isInside(sample.point)) {
        return std::nullopt;
    }
    const Daylight& daylight = m_lighting.daylight;
    Vec3 sum = daylight.ambient;
    if (const double facing = glm::dot(sample.normal, daylight.towardsSun);
        facing > 0 && daylight.sunColor != Vec3{0} && m_occluders.seesSky(sample.point, daylight.towardsSun)) {
        sum += daylight.sunColor * std::sqrt(facing);
    }
    for (const PointLight* light : lights) {
        const Vec3 towards = light->position - sample.point;
        const double ahead = glm::dot(sample.normal, towards);
        if (ahead <= 0 || glm::dot(towards, towards) >= light->range * light->range) {
            continue;
        }
        // Half of a light ignores the angle, as in Quake: a lamp beside a wall must still light it.
        if (const double distance = glm::length(towards); m_occluders.isClear(sample.point, light->position)) {
            sum += light->color * ((1 - distance / light->range) * (0.5 + 0.5 * ahead / distance));
        }
    }
    return sum;
}

Lightmap::Chart Lightmap::add(const glm::ivec2& size, const Bounds& region,
                              const std::function<Sample(const Vec2&)>& sampleAt, std::vector<Vec2> places)
{
    const std::vector<const PointLight*> lights = lightsNear(region);
    const auto placeOf = [&](int index) { return Vec2(glm::ivec2{index % size.x, index / size.x}); };
    Values sharp;
    for (int index = 0; index < size.x * size.y; ++index) {
        sharp.push_back(lightAt(sampleAt(placeOf(index)), lights));
    }
    Values smooth = sharp;
    for (int index = 0; index < std::ssize(sharp); ++index) {
        const std::optional<Vec3>& own = sharp[index];
        bool isAtEdge = false;
        forEachNeighbour(sharp, size, index, [&](const Vec3& value) {
            isAtEdge |= own && largestComponent(glm::abs(value - *own)) > shadowStep * (1 + largestComponent(*own));
        });
        if (!own || !isAtEdge) {
            continue;
        }
        glm::dvec4 sum(*own, 1);
        for (const Vec2& offset : {Vec2{0.55, 0.22}, Vec2{-0.22, 0.55}, Vec2{-0.55, -0.22}, Vec2{0.22, -0.55}}) {
            const std::optional<Vec3> value = lightAt(sampleAt(placeOf(index) + offset), lights);
            sum += value ? glm::dvec4(*value, 1) : glm::dvec4{0};
        }
        smooth[index] = Vec3(sum) / sum.w;
    }
    Sheet sheet{size};
    for (const std::optional<Vec3>& value : filledIn(smooth, size)) {
        sheet.luxels.push_back(encoded(value.value_or(m_lighting.daylight.ambient)));
    }
    if (std::ranges::count(sheet.luxels, sheet.luxels[0]) == std::ssize(sheet.luxels)) {
        return addEven(sheet.luxels[0]);
    }
    m_sheets.push_back(std::move(sheet));
    return {static_cast<int>(m_sheets.size()) - 1, std::move(places)};
}

Lightmap::Chart Lightmap::addEven(Color color)
{
    const auto [held, isNew] = m_evenSheets.try_emplace({color.red, color.green, color.blue}, m_sheets.size());
    if (isNew) {
        m_sheets.push_back({.luxels = {color}});
    }
    return {held->second};
}

QImage Lightmap::pack()
{
    std::vector<Sheet*> tallestFirst;
    double area = 0;
    int width = 1;
    for (Sheet& sheet : m_sheets) {
        tallestFirst.push_back(&sheet);
        area += static_cast<double>(sheet.luxels.size());
        width = std::max(width, sheet.size.x);
    }
    std::ranges::stable_sort(tallestFirst, std::greater(), [](const Sheet* sheet) { return sheet->size.y; });
    width = std::max(width, static_cast<int>(std::sqrt(area)));
    glm::ivec2 next{0};
    int height = 1;
    for (Sheet* sheet : tallestFirst) {
        next = next.x + sheet->size.x > width ? glm::ivec2{0, height} : next;
        sheet->origin = next;
        next.x += sheet->size.x;
        height = std::max(height, next.y + sheet->size.y);
    }
    m_size = {width, height};
    QImage image(width, height, QImage::Format_RGBA8888);
    image.fill(Qt::black);
    for (const Sheet& sheet : m_sheets) {
        const glm::ivec2 origin = sheet.origin;
        for (std::ptrdiff_t row = 0; row < sheet.size.y; ++row) {
            std::copy_n(sheet.luxels.begin() + row * sheet.size.x, sheet.size.x,
                        reinterpret_cast<Color*>(image.scanLine(origin.y + static_cast<int>(row))) + origin.x);
        }
    }
    return image;
}

} // namespace brushwalk
