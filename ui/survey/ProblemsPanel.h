#pragma once

#include "editor/analysis/Checks.h"
#include "ui/BackgroundJob.h"
#include "ui/Workspace.h"

#include <QListWidget>

class QLabel;
class QToolButton;

namespace brushwalk {

/// The static checks, run again in the background after each edit, with their quick fixes.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace);

    /// For the status line: a count that brings the panel to the front. It is empty for a sound map.
    QWidget* makeTally();

signals:
    void listed();

private:
    BackgroundJob::Work prepare();
    /// Null when none is chosen.
    const MapProblem* current() const;
    void list();
    void offerFix();
    void selectSubject();

    Workspace& m_workspace;
    std::vector<MapProblem> m_problems;
    QListWidget* m_list = new QListWidget;
    QLabel* m_advice;
    QToolButton* m_fix;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
