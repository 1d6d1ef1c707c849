#include "editor/session/Snapshots.h"

namespace brushwalk {

Snapshots::Snapshots(const Document& document) : m_document(document)
{
    connect(&document, &Document::replaced, this, [this] { m_latest.reset(); });
    connect(&document, &Document::saved, this, [this] { m_latest.reset(); });
    connect(&document, &Document::swapped, this, [this](const MapChange& undo) { m_edited.note(undo); });
    connect(&document, &Document::routesChanged, this, [this] { m_edited.routes = true; });
}

MapSnapshot Snapshots::current()
{
    const Map& map = m_document.map();
    if (!m_latest) {
        m_latest.emplace(map);
    } else if (!m_edited.empty()) {
        m_latest = m_latest->after(m_edited.valuesIn(map), map.routes);
    }
    m_edited = {};
    return *m_latest;
}

} // namespace brushwalk
