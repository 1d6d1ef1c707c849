#pragma once

#include "editor/analysis/Routes.h"
#include "editor/document/Document.h"
#include "ui/BackgroundJob.h"

namespace brushwalk {

/// Runs a document's routes on another thread, on a copy of the map, after each pause in the editing.
class RouteRunner : public QObject {
    Q_OBJECT

public:
    explicit RouteRunner(const Document& document);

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
    std::vector<RouteOutcome> m_outcomes;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
