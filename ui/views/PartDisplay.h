#pragma once

#include "ui/views/PerspectiveView.h"

namespace brushwalk {

/// Shows what the map's moving parts will do: their marks, and a preview of their motion.
class PartDisplay : public QObject {
    Q_OBJECT

public:
    PartDisplay(Workspace& workspace, PerspectiveView& view);

    /// Otherwise only the selection is marked.
    void setMarkingAll(bool all);
    bool isMarkingAll() const { return m_markingAll; }

    /// Moves the selected movers, or all of them if none is selected, without changing the map.
    void setPreviewing(bool previewing);
    bool isPreviewing() const { return m_timer.isActive(); }

signals:
    void previewingChanged(bool previewing);

private:
    BackgroundJob::Work prepare();
    void followEdit();
    void mark();
    void showPreview();
    void show(Poses poses);

    Workspace& m_workspace;
    PerspectiveView& m_view;
    /// From the latest pause in the editing, so it may still have entities that the map has lost.
    std::shared_ptr<const EntityGraph> m_entityGraph = std::make_shared<const EntityGraph>(Map());
    /// The map's `entityRevision` when the graph was last asked for.
    std::int64_t m_revision = 0;
    bool m_markingAll = true;
    QTimer m_timer;
    QElapsedTimer m_sincePreview;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
