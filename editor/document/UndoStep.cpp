#include "editor/document/UndoStep.h"

#include <utility>

namespace brushwalk {
namespace {

/// An entry of a std::map or a std::set, with what the allocator adds.
constexpr std::size_t nodeBytes = 56;

template <typename Element>
std::size_t heapBytesOf(const std::vector<Element>& elements)
{
    return elements.capacity() * sizeof(Element);
}

/// `now` is what has taken its place in the map, or null.
std::size_t heapBytesOf(const Brush& brush, const Brush* now)
{
    if (now != nullptr && &now->shape.faces() == &brush.shape.faces()) {
        return 0;
    }
    const ConvexSolid* const solid = brush.shape.solid();
    return sizeof(ConvexSolid) + heapBytesOf(brush.shape.faces()) +
           (solid != nullptr
                ? heapBytesOf(solid->vertices()) + heapBytesOf(solid->sides()) + heapBytesOf(solid->edges())
                : 0);
}

std::size_t heapBytesOf(const Patch& patch, const Patch* /*now*/)
{
    if (patch.terrain) {
        return heapBytesOf(patch.terrain->heights) + heapBytesOf(patch.terrain->holes) +
               heapBytesOf(patch.terrain->blend);
    }
    return patch.rows.empty() ? 0 : patch.rows.size() * heapBytesOf(patch.rows.front());
}

std::size_t heapBytesOf(const Entity& entity, const Entity* /*now*/)
{
    std::size_t bytes = heapBytesOf(entity.properties.entries());
    for (const KeyValues::Entry& entry : entity.properties.entries()) {
        bytes += entry.json.size();
    }
    return bytes;
}

/// What the objects take beyond what they share with those of the map.
template <typename Object>
std::size_t heapBytesOf(const Objects<Object>& objects, const Objects<Object>& inMap)
{
    std::size_t bytes = objects.size() * nodeBytes;
    auto next = inMap.end();
    for (const auto& [id, object] : objects) {
        next = next != inMap.end() && next->first == id ? next : inMap.find(id);
        const Object* const now = next != inMap.end() ? (next++)->second.get() : nullptr;
        bytes += object && object.get() != now ? sizeof(Object) + heapBytesOf(*object, now) : 0;
    }
    return bytes;
}

} // namespace

Document::Step::Step(Document& document, const QString& name, Version before, std::size_t bytesBefore)
    : QUndoCommand(name), m_document(document), m_other(std::move(before)), m_bytesBefore(bytesBefore),
      m_bytesAfter(bytesBefore + heapBytesOf(m_other.change.brushes, document.map().brushes()) +
                   heapBytesOf(m_other.change.patches, document.map().patches()) +
                   heapBytesOf(m_other.change.entities, document.map().entities()) +
                   (m_other.selection.size() + m_other.focus.faces.size()) * nodeBytes)
{
}

void Document::Step::undo()
{
    m_other = m_document.swapIn(m_other, std::move(m_staged));
    if (!m_swapFile) {
        return;
    }
    if (const Result<void> swapped = m_swapFile(); !swapped) {
        emit m_document.message(QString::fromStdString(swapped.error().text()));
    }
    m_document.rereadPrefabs();
}

void Document::Step::redo()
{
    if (std::exchange(m_pushed, true)) {
        undo();
    }
}

void Document::Step::forget() const
{
    if (Version values = std::exchange(m_other, {}); isLarge(values.change)) {
        m_document.freeAside(std::make_unique<Version>(std::move(values)));
    }
}

} // namespace brushwalk
