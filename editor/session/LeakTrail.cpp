#include "editor/session/LeakTrail.h"

#include "editor/compile/LeakFile.h"

namespace brushwalk {
namespace {

/// Null for none. The reach allows for a spawn, whose position is its feet, and for compilers that round an origin.
const Entity* entityAtEnd(const Map& map, const Vec3& end)
{
    const Entity* nearest = nullptr;
    double reach = 40;
    for (const auto& [id, entity] : map.entities()) {
        if (const double distance = glm::distance(entity->origin(), end); entity->position && distance < reach) {
            nearest = &*entity;
            reach = distance;
        }
    }
    return nearest;
}

} // namespace

LeakTrail::LeakTrail(const Document& document) : m_document(document)
{
    connect(&document, &Document::replaced, this, &LeakTrail::clear);
}

Result<void> LeakTrail::load(const std::filesystem::path& file)
{
    Result<std::vector<Vec3>> points = readLeakFile(file);
    if (!points) {
        return std::unexpected(points.error());
    }
    m_points = std::move(*points);
    m_current.reset();
    const Entity* source = entityAtEnd(m_document.map(), m_points.front());
    // Some compilers start at the void.
    if (const Entity* last = entityAtEnd(m_document.map(), m_points.back()); source == nullptr && last != nullptr) {
        std::ranges::reverse(m_points);
        source = last;
    }
    m_description = source != nullptr ? tr("The map leaks: the red line leads from %1 %2 to the void.")
                                            .arg(QString::fromStdString(source->className), QString::number(source->id))
                                      : tr("The map leaks: the red line leads through the gap.");
    emit changed();
    return {};
}

void LeakTrail::clear()
{
    m_points.clear();
    m_description.clear();
    m_current.reset();
    emit changed();
}

void LeakTrail::advance(int points)
{
    if (m_points.empty()) {
        return;
    }
    const std::ptrdiff_t index =
        m_current ? std::clamp<std::ptrdiff_t>(*m_current + points, 0, std::ssize(m_points) - 1) : 0;
    m_current = index;
    emit changed();
    emit visited(m_points[index]);
}

Overlay LeakTrail::marks() const
{
    constexpr Color red{255, 72, 72};
    Overlay overlay;
    if (m_points.empty()) {
        return overlay;
    }
    // Faint through walls and strong in the open, so that the gap is where the line changes.
    for (const Overlay::Stroke& stroke : {Overlay::Stroke{red.withAlpha(130), 1.5F, true}, Overlay::Stroke{red, 4}}) {
        for (std::size_t index = 1; index < m_points.size(); ++index) {
            overlay.lines.push_back({m_points[index - 1], m_points[index], stroke});
        }
    }
    const QString label = m_current ? tr("Leak, %1 of %2").arg(*m_current + 1).arg(m_points.size()) : tr("Leak");
    overlay.tags.push_back({m_points[m_current.value_or(0)], {255, 140, 140}, label.toStdString()});
    return overlay;
}

} // namespace brushwalk
