#include "runtime/lighting/Lightmap.h"

namespace brushwalk {

Lightmap::Lightmap(std::vector<std::shared_ptr<const LitObject>> objects) : m_isLit(true), m_objects(std::move(objects))
{
    std::vector<const Sheet*> tallestFirst;
    double area = 1;
    for (const std::shared_ptr<const LitObject>& object : m_objects) {
        for (const std::shared_ptr<Sheet>& sheet : object->sheets) {
            tallestFirst.push_back(sheet.get());
            area += sheet->luxelCount();
            m_size.x = std::max(m_size.x, sheet->size.x + 1);
        }
    }
    std::ranges::stable_sort(tallestFirst, std::greater(), [](const Sheet* sheet) { return sheet->size.y; });
    m_size.x = std::max(m_size.x, static_cast<int>(std::sqrt(area)));
    // The first luxel is the shade.
    glm::ivec2 next{1, 0};
    for (const Sheet* sheet : tallestFirst) {
        next = next.x + sheet->size.x > m_size.x ? glm::ivec2{0, m_size.y} : next;
        m_origins.emplace(sheet, next);
        next.x += sheet->size.x;
        m_size.y = std::max(m_size.y, next.y + sheet->size.y);
    }
}

const LitObject* Lightmap::objectOf(Id id) const
{
    const auto found = std::ranges::lower_bound(m_objects, id, {}, [](const auto& object) { return object->id; });
    return found != m_objects.end() && (*found)->id == id ? found->get() : nullptr;
}

Vec2 Lightmap::coordinatesOf(const Sheet& sheet, const Vec2& place) const
{
    // A little within, or the rounding of a vertex's coordinates would let in some of the next sheet.
    const Vec2 margin = glm::min(Vec2(m_size) / 65535.0 + 0.004, Vec2(sheet.size - 1) / 2.0);
    return (Vec2(m_origins.at(&sheet)) + glm::clamp(place, margin, Vec2(sheet.size - 1) - margin) + 0.5) / Vec2(m_size);
}

bool Lightmap::isOutdated() const
{
    return std::ranges::any_of(m_objects, [](const auto& object) { return object->isRetired; });
}

std::uint64_t Lightmap::revision() const
{
    std::uint64_t sum = 0;
    for (const std::shared_ptr<const LitObject>& object : m_objects) {
        for (const std::shared_ptr<Sheet>& sheet : object->sheets) {
            sum += sheet->revision;
        }
    }
    return sum;
}

QImage Lightmap::paint(const Light& ambient)
{
    m_paintedRevision = revision();
    QImage image(m_size.x, m_size.y, QImage::Format_RGBA8888);
    auto* const texels = reinterpret_cast<Color*>(image.bits());
    std::fill_n(texels, m_size.x * m_size.y, luxelOf(ambient));
    for (const auto& [sheet, origin] : m_origins) {
        for (std::ptrdiff_t row = 0; row < sheet->size.y; ++row) {
            std::copy_n(sheet->shownLuxels().begin() + row * sheet->size.x, sheet->size.x,
                        texels + (origin.y + row) * m_size.x + origin.x);
        }
    }
    return image;
}

QImage ballLightmap(const AmbientCube& light, const Quaternion& turn)
{
    QImage image(ballSide, ballSide, QImage::Format_RGBA8888);
    auto* texel = reinterpret_cast<Color*>(image.bits());
    forEachPoint({0, 0}, LatticePoint{ballSide - 1},
                 [&](const LatticePoint& place) { *texel++ = luxelOf(light.along(turn * normalOnBall(place))); });
    return image;
}

} // namespace brushwalk
