#pragma once

#include "editor/analysis/MapSnapshot.h"
#include "editor/document/Document.h"
#include "editor/session/EditedObjects.h"

namespace brushwalk {

/// Hands out the document's map for work on other threads. All who ask between two edits get the same snapshot.
class Snapshots : public QObject {
public:
    explicit Snapshots(const Document& document);

    /// After an edit this costs no more than the objects that were edited.
    MapSnapshot current();

private:
    const Document& m_document;
    /// Empty until the first is asked for after the map was replaced.
    std::optional<MapSnapshot> m_latest;
    EditedObjects m_edited;
    bool m_outdated = false;
};

} // namespace brushwalk
