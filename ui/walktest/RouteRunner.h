#pragma once

#include "editor/analysis/Routes.h"
#include "editor/document/Document.h"

#include <QTimer>

#include <thread>

namespace brushwalk {

/// Runs a document's routes on another thread, on a copy of the map, after each pause in the editing.
class RouteRunner : public QObject {
    Q_OBJECT

public:
    explicit RouteRunner(const Document& document);

    /// One for each route; none while a change of the routes waits for its run.
    const std::vector<RouteOutcome>& outcomes() const { return m_outcomes; }
    /// The outcomes are those of the map before its latest edit.
    bool isBusy() const { return m_busy; }

signals:
    void changed();

private:
    void schedule();
    void start();

    const Document& m_document;
    std::vector<RouteOutcome> m_outcomes;
    bool m_busy = false;
    QTimer m_timer;
    /// Last, so that it has ended before the rest goes.
    std::jthread m_worker;
};

} // namespace brushwalk
