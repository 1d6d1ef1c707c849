#include "editor/session/Snapshots.h"

namespace brushwalk {

Snapshots::Snapshots(const Document& document) : m_document(document)
{
    connect(&document, &Document::replaced, this, [this] { m_latest.reset(); });
    connect(&document, &Document::swapped, this, [this](const MapChange& undo) {
        m_edited.note(undo);
        m_outdated = true;
    });
    for (const auto signal : {&Document::saved, &Document::routesChanged}) {
        connect(&document, signal, this, [this] { m_outdated = true; });
    }
}

MapSnapshot Snapshots::current()
{
    const Map& map = m_document.map();
    if (!m_latest) {
        m_latest.emplace(map);
    } else if (m_outdated) {
        m_latest = m_latest->after(m_edited.valuesIn(map), map);
    }
    m_edited = {};
    m_outdated = false;
    return *m_latest;
}

} // namespace brushwalk
