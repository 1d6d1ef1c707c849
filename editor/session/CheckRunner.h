#pragma once

#include "editor/analysis/Checks.h"
#include "editor/session/BackgroundJob.h"
#include "editor/session/Snapshots.h"

namespace brushwalk {

/// Runs the static checks on another thread after each pause in the editing.
class CheckRunner : public QObject {
    Q_OBJECT

public:
    CheckRunner(const Document& document, Snapshots& snapshots);

    const std::vector<MapProblem>& problems() const { return m_problems; }
    /// The problems are those of the map before its latest edit, and their fixes must not be applied.
    bool isBusy() const { return m_job.isBusy(); }

    /// For when something outside the map has changed, such as the levels that it leads to.
    void checkSoon();

signals:
    void becameBusy();
    void problemsChanged();

private:
    BackgroundJob::Work prepare();

    Snapshots& m_snapshots;
    std::vector<MapProblem> m_problems;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
