#include "editor/tools/UvDrag.h"

#include "editor/document/MaterialEdits.h"
#include "runtime/map/Texturing.h"

namespace brushwalk {
namespace {

/// Of the mean colours of two neighbouring rows, summed over the channels.
constexpr double leastTrimContrast = 24;
constexpr std::size_t mostTrims = 16;
constexpr double edgeSnapDegrees = 4;

/// Where one row of mean colours differs from the last far more than rows usually do, the sharpest first.
std::vector<int> bordersIn(const std::vector<Vec3>& rows)
{
    std::vector<std::pair<double, int>> steps;
    for (int row = 1; row < std::ssize(rows); ++row) {
        steps.emplace_back(glm::dot(glm::abs(rows[row] - rows[row - 1]), Vec3{1}), row);
    }
    std::ranges::stable_sort(steps, std::greater(), &std::pair<double, int>::first);
    std::vector<int> borders;
    for (const auto& [contrast, row] : steps) {
        if (contrast < std::max(leastTrimContrast, 6 * steps[steps.size() / 2].first) || borders.size() == mostTrims) {
            break;
        }
        // A border that is drawn with a highlight and a shadow counts once, and so does the image's edge.
        const auto isBeside = [at = row](int other) { return std::abs(other - at) <= 2; };
        if (std::ranges::none_of(borders, isBeside) && !isBeside(0) && !isBeside(static_cast<int>(rows.size()))) {
            borders.push_back(row);
        }
    }
    return borders;
}

Vec2 texelOf(const Alignment& texels, const Vec3& point)
{
    return textureCoordinates(texels, point, Vec2{1});
}

double crossOf(const Vec2& a, const Vec2& b)
{
    return a.x * b.y - a.y * b.x;
}

} // namespace

UvGuides UvGuides::ofTrims(const QImage& image, const Vec2& size)
{
    UvGuides guides = ofParts(size, 1);
    const QImage texels = image.convertToFormat(QImage::Format_RGB32);
    std::array means{std::vector(texels.width(), Vec3{0}), std::vector(texels.height(), Vec3{0})};
    for (int y = 0; y < texels.height(); ++y) {
        const auto* const row = reinterpret_cast<const QRgb*>(texels.constScanLine(y));
        for (int x = 0; x < texels.width(); ++x) {
            const Vec3 color(qRed(row[x]), qGreen(row[x]), qBlue(row[x]));
            means[0][x] += color / static_cast<double>(texels.height());
            means[1][y] += color / static_cast<double>(texels.width());
        }
    }
    for (const int axis : {0, 1}) {
        for (const int border : bordersIn(means.at(axis))) {
            guides.lines.at(axis).push_back(border * size[axis] / static_cast<double>(means.at(axis).size()));
        }
        std::ranges::sort(guides.lines.at(axis));
    }
    return guides;
}

UvGuides UvGuides::ofParts(const Vec2& size, int parts)
{
    UvGuides guides{size};
    for (int part = 0; part < parts; ++part) {
        guides.lines[0].push_back(size.x * part / parts);
        guides.lines[1].push_back(size.y * part / parts);
    }
    return guides;
}

double UvGuides::nearest(int axis, double texel) const
{
    double best = std::numeric_limits<double>::infinity();
    for (const double line : lines.at(axis)) {
        const double repeat = line + std::round((texel - line) / size[axis]) * size[axis];
        best = std::abs(repeat - texel) < std::abs(best - texel) ? repeat : best;
    }
    return best;
}

UvOutline::UvOutline(const Map& map, const FaceRef& face, const Vec2& imageSize)
    : alignment(inTexels(alignmentOf(faceAt(map, face)), imageSize))
{
    const ConvexSolid& solid = *map.brush(face.brush)->shape.solid();
    corners = solid.polygonOf(*solid.sideOfFace(face.face));
    low = high = texelOf(alignment, corners[0]);
    for (const Vec3& corner : corners) {
        const Vec2 point = points.emplace_back(texelOf(alignment, corner));
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
}

UvDrag::UvDrag(Document& document, const FaceRef& face, UvGuides guides, const Grip& grip, const Vec2& start)
    : m_document(document), m_which(face), m_face(faceAt(document.map(), face)), m_guides(std::move(guides)),
      m_outline(document.map(), face, m_guides.size), m_grip(grip), m_start(start)
{
}

void UvDrag::follow(const Hand& hand)
{
    const Alignment texels = m_grip.turns ? rotated(hand) : (m_grip.side == glm::ivec2{0} ? slid(hand) : scaled(hand));
    m_document.preview(withFacesAltered(m_document.map(), {m_which}, [&](const FaceRef&, Face& face) {
        face = m_face;
        if (texels != m_outline.alignment) {
            face.alignment = inUnitsOf(alignmentOf(m_face), texels, m_guides.size);
            dropDefaultAlignment(face);
        }
    }));
}

QString UvDrag::name() const
{
    if (m_grip.turns) {
        return Document::tr("Turn Texture");
    }
    return m_grip.side == glm::ivec2{0} ? Document::tr("Slide Texture") : Document::tr("Scale Texture");
}

Alignment UvDrag::slid(const Hand& hand) const
{
    const Vec2 way = hand.texel - m_start;
    Alignment result = m_outline.alignment;
    for (const int axis : {0, 1}) {
        if (hand.constrained && std::abs(way[axis]) < std::abs(way[1 - axis])) {
            continue;
        }
        double step = std::round(way[axis]);
        double leastMiss = hand.reach;
        for (const Vec2& point : m_outline.points) {
            const double miss = m_guides.nearest(axis, point[axis] + way[axis]) - point[axis] - way[axis];
            if (std::abs(miss) < leastMiss) {
                leastMiss = std::abs(miss);
                step = way[axis] + miss;
            }
        }
        result.offset[axis] = tidy(result.offset[axis] + step);
    }
    return result;
}

Alignment UvDrag::scaled(const Hand& hand) const
{
    Vec2 anchor = (m_outline.low + m_outline.high) / 2.0;
    Vec2 factors{1};
    for (const int axis : {0, 1}) {
        const int side = m_grip.side[axis];
        if (side == 0) {
            continue;
        }
        anchor[axis] = (side > 0 ? m_outline.low : m_outline.high)[axis];
        const double held = (side > 0 ? m_outline.high : m_outline.low)[axis];
        const double free = held + hand.texel[axis] - m_start[axis];
        const double guide = m_guides.nearest(axis, free);
        const double wanted = std::abs(guide - free) < hand.reach ? guide : std::round(free);
        // It stops a texel short of turning the image over.
        factors[axis] = std::max((wanted - anchor[axis]) * side, 1.0) / std::max(std::abs(held - anchor[axis]), 1e-6);
    }
    if (hand.constrained) {
        factors = Vec2{std::abs(std::log(factors.x)) > std::abs(std::log(factors.y)) ? factors.x : factors.y};
    }
    Alignment result = m_outline.alignment;
    for (const int axis : {0, 1}) {
        const double before = result.scale[axis] == 0 ? 1 : result.scale[axis];
        if (factors[axis] != 1) {
            const double size = std::clamp(std::abs(before) / factors[axis], leastImageScale, mostImageScale);
            result.scale[axis] = tidy(std::copysign(size, before));
            result.offset[axis] =
                tidy(anchor[axis] + (result.offset[axis] - anchor[axis]) * before / result.scale[axis]);
        }
    }
    return result;
}

Alignment UvDrag::rotated(const Hand& hand) const
{
    const Alignment& before = m_outline.alignment;
    const Vec3 normal = planeOf(m_face).normal;
    const Vec3 pivot = averageOf(m_outline.corners);
    const Vec2 center = texelOf(before, pivot);
    const Vec2 from = m_start - center;
    const Vec2 to = hand.texel - center;
    // The outline turns against the image, unless that is mirrored.
    const Vec2 probe = texelOf(turned(before, normal, 1, pivot), m_outline.corners[0]) - center;
    const double sense = crossOf(m_outline.points[0] - center, probe) > 0 ? 1 : -1;
    const double free = std::atan2(crossOf(from, to), glm::dot(from, to)) * degreesPerRadian * sense;
    double degrees = hand.constrained ? std::round(free / 15) * 15 : std::round(free);

    const Vec3 axis = glm::normalize(glm::cross(before.uAxis, before.vAxis));
    const Vec3 outwards = glm::dot(axis, normal) < 0 ? -axis : axis;
    double leastMiss = hand.reach > 0 && !hand.constrained ? edgeSnapDegrees : 0;
    for (std::size_t corner = 0; corner < m_outline.corners.size(); ++corner) {
        const Vec3 edge = m_outline.corners[(corner + 1) % m_outline.corners.size()] - m_outline.corners[corner];
        const double along =
            std::atan2(glm::dot(glm::cross(before.uAxis, edge), outwards), glm::dot(before.uAxis, edge)) *
            degreesPerRadian;
        if (const double square = along + std::round((free - along) / 90) * 90; std::abs(square - free) < leastMiss) {
            leastMiss = std::abs(square - free);
            degrees = tidy(square);
        }
    }
    return degrees == 0 ? before : turned(before, normal, degrees, pivot);
}

} // namespace brushwalk
