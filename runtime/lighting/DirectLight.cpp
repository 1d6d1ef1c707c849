#include "runtime/lighting/DirectLight.h"

namespace brushwalk {
namespace {

constexpr double sunDistance = 2 * worldLimit;

/// The corners of one luxel, in the order of their rows. One that is inside a solid takes the place of the middle.
struct Square {
    Square(const Sheet& sheet, int luxel)
    {
        const int first = luxel + luxel / sheet.size.x;
        indices = {first, first + 1, first + sheet.size.x + 1, first + sheet.size.x + 2};
        int count = 0;
        for (int& index : indices) {
            if (std::isnan(sheet.corners[index].x)) {
                index = -1;
            } else {
                middle += Vec3(sheet.corners[index]);
                ++count;
            }
        }
        isBuried = count == 0;
        middle /= std::max(count, 1);
    }

    std::array<Vec3, 4> pointsIn(const Sheet& sheet) const
    {
        std::array<Vec3, 4> points{};
        std::ranges::transform(indices, points.begin(),
                               [&](int index) { return index < 0 ? middle : Vec3(sheet.corners[index]); });
        return points;
    }

    std::array<int, 4> indices{};
    Vec3 middle{0};
    bool isBuried = false;
};

void locateCorners(Sheet& sheet, const Occluders& occluders)
{
    sheet.corners.reserve(static_cast<std::size_t>(sheet.size.x + 1) * (sheet.size.y + 1));
    forEachPoint({0, 0}, sheet.size, [&](const LatticePoint& corner) {
        sheet.corners.emplace_back(sheet.locate(Vec2(corner) - 0.5, occluders).value_or(Vec3{std::nan("")}));
    });
}

void forgetCorners(Sheet& sheet)
{
    sheet.corners = std::vector<glm::vec3>();
}

} // namespace

Vec3 pointOnSphere(int index, int count)
{
    const double height = 1 - (2 * index + 1.0) / count;
    const double turn = index * std::numbers::pi * (3 - std::sqrt(5.0));
    const double radius = std::sqrt(1 - height * height);
    return {radius * std::cos(turn), height, radius * std::sin(turn)};
}

DirectLight::DirectLight(const LightList& lights, const Occluders& occluders, const Screens& screens)
    : m_occluders(occluders), m_screens(screens), m_ambient(lights.daylight().ambient)
{
    Source unit;
    for (int index = 0; index < std::ssize(unit.offsets); ++index) {
        unit.offsets[index] = index < probingPoints ? pointOnSphere(index, probingPoints)
                                                    : pointOnSphere(index - probingPoints, blendingPoints);
    }
    if (const Daylight& daylight = lights.daylight(); daylight.sunColor != Vec3{0}) {
        Source& sun = m_sources.emplace_back(Source{{.color = daylight.sunColor, .direction = daylight.towardsSun}});
        std::ranges::transform(unit.offsets, sun.offsets.begin(), [](const Vec3& way) { return way * sunRadius; });
    }
    for (const auto& [id, light] : lights.all()) {
        if (!lights.isOn(id)) {
            continue;
        }
        Source& lamp = m_sources.emplace_back(Source{light});
        for (std::size_t index = 0; index < lamp.offsets.size() && light.size > 0; ++index) {
            const Vec3 way = unit.offsets[index] * (light.size / 2);
            const Trace met = occluders.trace(light.position, light.position + way);
            lamp.offsets[index] = way * (met.hit ? met.ratio * 0.9 : 1);
        }
    }
}

Light DirectLight::Source::lightOn(const SurfacePoint& sample, bool isRound) const
{
    const Vec3 towards = isSun() ? light.direction : light.position - sample.point;
    const double ahead = glm::dot(sample.normal, towards);
    if (ahead <= 0 || (!isSun() && glm::dot(towards, towards) >= light.range * light.range)) {
        return Light{0};
    }
    const double distance = isSun() ? 1 : glm::length(towards);
    const double facing = ahead / distance;
    // Half of a lamp ignores the angle, as in Quake: one that is beside a wall must still light it.
    double share = isSun() ? std::sqrt(facing) : (1 - distance / light.range) * (0.5 + 0.5 * facing);
    if (isRound) {
        share *= glm::smoothstep(0.0, 0.45, facing);
    }
    if (light.cone > 0 && light.cone < 360) {
        const double degrees =
            std::acos(std::clamp(glm::dot(towards, light.direction) / -distance, -1.0, 1.0)) * degreesPerRadian;
        share *= 1 - glm::smoothstep(innerCone, 1.0, 2 * degrees / light.cone);
    }
    return light.color * share;
}

std::vector<const DirectLight::Source*> DirectLight::sourcesFor(const Bounds& region) const
{
    std::vector<const Source*> near;
    for (const Source& source : m_sources) {
        const Vec3 way = glm::clamp(source.light.position, region.min, region.max) - source.light.position;
        if (source.isSun() || glm::dot(way, way) < source.light.range * source.light.range) {
            near.push_back(&source);
        }
    }
    return near;
}

double DirectLight::visibility(const Source& source, const Vec3& from, const Vec3& offset, Id ignored) const
{
    const Vec3 aim = (source.isSun() ? source.light.direction : source.light.position) + offset;
    if (source.isSun() ? !m_occluders.seesSky(from, aim) : !m_occluders.isClear(from, aim)) {
        return 0;
    }
    return m_screens.transmittance(from, source.isSun() ? from + aim * sunDistance : aim, ignored);
}

double DirectLight::blendedVisibility(const Source& source, const std::array<Vec3, 4>& corners, Id ignored) const
{
    // A lattice with one point in each row and each column.
    const int count = source.light.size > 0 ? blendingPoints : blendingPoints / 2;
    double sum = 0;
    for (int index = 0; index < count; ++index) {
        const Vec2 part = (Vec2{index * 3 % count, index * (count == blendingPoints ? 5 : 1) % count} + 0.5) /
                          static_cast<double>(count);
        const Vec3 from =
            glm::mix(glm::mix(corners[0], corners[1], part.x), glm::mix(corners[2], corners[3], part.x), part.y);
        sum += visibility(source, from, source.offsets[probingPoints + index * blendingPoints / count], ignored);
    }
    return sum / count;
}

void DirectLight::shineOn(Sheet& sheet) const
{
    std::vector<const Source*> sources = sourcesFor(sheet.reach());
    if (sheet.kind == Sheet::Kind::Face && !sheet.smooth) {
        std::erase_if(sources, [&](const Source* source) {
            return glm::dot(sheet.normal,
                            source->isSun() ? source->light.direction : source->light.position - sheet.polygon[0]) <= 0;
        });
    }
    if (sources.empty()) {
        sheet.direct.clear();
        forgetCorners(sheet);
        return;
    }
    if (sheet.corners.empty()) {
        locateCorners(sheet, m_occluders);
    }
    const bool isRound = sheet.smooth || sheet.kind == Sheet::Kind::Ball;
    const Id ignored = sheet.kind == Sheet::Kind::Ball ? sheet.object : noId;
    const glm::ivec2 parity = sheet.parity();
    // For each corner and source; below 0 until its ray has been cast.
    std::vector<float> seen(sheet.corners.size() * sources.size(), -1);
    Measurements values(sheet.luxelCount());
    for (int luxel = 0; luxel < sheet.luxelCount(); ++luxel) {
        const Square square(sheet, luxel);
        if (square.isBuried) {
            continue;
        }
        const SurfacePoint sample{square.middle, sheet.normalAt(sheet.placeOfLuxel(luxel))};
        Light sum{0};
        for (std::size_t number = 0; number < sources.size(); ++number) {
            const Source& source = *sources[number];
            const Light light = source.lightOn(sample, isRound);
            if (light == Light{0}) {
                continue;
            }
            float least = 1;
            float most = 0;
            for (const int corner : square.indices) {
                if (corner < 0) {
                    continue;
                }
                float& share = seen[corner * sources.size() + number];
                if (share < 0) {
                    const glm::ivec2 odd =
                        (glm::ivec2{corner % (sheet.size.x + 1), corner / (sheet.size.x + 1)} + parity) & 1;
                    share = static_cast<float>(
                        visibility(source, sheet.corners[corner], source.offsets[odd.x + 2 * odd.y], ignored));
                }
                least = std::min(least, share);
                most = std::max(most, share);
            }
            const bool isEven = most - least < 0.1F;
            sum += light * (isEven ? (least + most) / 2
                                   : static_cast<float>(blendedVisibility(source, square.pointsIn(sheet), ignored)));
        }
        values[luxel] = sum;
    }
    sheet.direct = filledIn(values, sheet.size);
    if (std::ranges::all_of(sources, &Source::isSun)) {
        forgetCorners(sheet);
    }
}

std::vector<Light> DirectLight::at(std::span<const SurfacePoint> samples, bool isRound) const
{
    Bounds region = Bounds::none();
    std::ranges::for_each(samples, [&](const SurfacePoint& sample) { region.include(sample.point); });
    std::vector<Light> sums(samples.size(), Light{0});
    for (const Source* source : samples.empty() ? std::vector<const Source*>() : sourcesFor(region)) {
        for (std::size_t index = 0; index < samples.size(); ++index) {
            if (const Light light = source->lightOn(samples[index], isRound); light != Light{0}) {
                sums[index] +=
                    light * static_cast<float>(visibility(*source, samples[index].point + offTheGrid, Vec3{0}, noId));
            }
        }
    }
    return sums;
}

std::optional<Light> DirectLight::classicLightAt(const SurfacePoint& sample, bool isRound,
                                                 std::span<const Source* const> sources) const
{
    if (m_occluders.isInside(sample.point)) {
        return std::nullopt;
    }
    Light sum{0};
    for (const Source* source : sources) {
        if (const Light light = source->lightOn(sample, isRound); light != Light{0}) {
            const Vec3& point = sample.point;
            sum += light * static_cast<float>(source->light.size > 0
                                                  ? blendedVisibility(*source, {point, point, point, point}, noId)
                                                  : visibility(*source, point, Vec3{0}, noId));
        }
    }
    return sum;
}

void DirectLight::shineClassicallyOn(Sheet& sheet) const
{
    const std::vector<const Source*> sources = sourcesFor(sheet.reach());
    if (sheet.kind == Sheet::Kind::Spot) {
        Light brightest{0};
        for (int side = 0; side < 6; ++side) {
            const SurfacePoint sample{sheet.bounds.center(), AmbientCube::normalOf(side)};
            brightest = glm::max(brightest, classicLightAt(sample, false, sources).value_or(Light{0}));
        }
        sheet.direct = {brightest * 0.8F};
        return;
    }
    const auto lightAt = [&](const Vec2& place) {
        if (sheet.kind != Sheet::Kind::Face) {
            return classicLightAt(sheet.curve(place), false, sources);
        }
        const Vec3 point = sheet.pointAt(place);
        const Vec3 within = sheet.nearestWithin(point);
        const Vec3 lift = sheet.normal * sampleLift;
        // Past the face's edge there may be more floor, or a wall with another room behind it.
        const bool goesOn =
            within == point || m_occluders.isClear(within + lift, point + (point - within) * 0.01 + lift);
        return classicLightAt({(goesOn ? point : within) + lift, sheet.normalAt(place)}, sheet.smooth != nullptr,
                              sources);
    };
    Measurements sharp;
    sharp.reserve(sheet.luxelCount());
    for (int index = 0; index < sheet.luxelCount(); ++index) {
        sharp.push_back(lightAt(sheet.placeOfLuxel(index)));
    }
    // A step in brightness between two luxels that is taken for the edge of a shadow.
    constexpr float shadowStep = 0.1F;
    Measurements smooth = sharp;
    for (int index = 0; index < sheet.luxelCount(); ++index) {
        const std::optional<Light>& own = sharp[index];
        bool isAtEdge = false;
        forEachAround(sharp, sheet.size, index, [&](const Light& value) {
            isAtEdge |= own && strongestOf(glm::abs(value - *own)) > shadowStep * (1 + strongestOf(*own + m_ambient));
        });
        if (!own || !isAtEdge) {
            continue;
        }
        glm::vec4 sum(*own, 1);
        for (const Vec2& offset : {Vec2{0.55, 0.22}, Vec2{-0.22, 0.55}, Vec2{-0.55, -0.22}, Vec2{0.22, -0.55}}) {
            const std::optional<Light> value = lightAt(sheet.placeOfLuxel(index) + offset);
            sum += value ? glm::vec4(*value, 1) : glm::vec4{0};
        }
        smooth[index] = Light(sum) / sum.w;
    }
    sheet.direct = filledIn(smooth, sheet.size);
}

} // namespace brushwalk
