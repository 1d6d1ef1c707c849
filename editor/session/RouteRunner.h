#pragma once

#include "editor/analysis/Routes.h"
#include "editor/session/BackgroundJob.h"
#include "editor/session/Snapshots.h"

namespace brushwalk {

/// Runs a document's routes on another thread after each pause in the editing.
class RouteRunner : public QObject {
    Q_OBJECT

public:
    RouteRunner(const Document& document, Snapshots& snapshots);

    /// One for each route; none while a change of the routes waits for its run.
    const std::vector<RouteOutcome>& outcomes() const { return m_outcomes; }
    /// The outcomes are those of the map before its latest edit.
    bool isBusy() const { return m_job.isBusy(); }

signals:
    void changed();

private:
    void schedule();
    BackgroundJob::Work prepare();

    const Document& m_document;
    Snapshots& m_snapshots;
    std::vector<RouteOutcome> m_outcomes;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
