#pragma once

#include "ui/workspace/Workspace.h"

#include <QListWidget>

class QLabel;
class QToolButton;

namespace brushwalk {

/// What the static checks find, with their quick fixes.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace);

    /// For the status line: a count that brings the panel to the front. It is empty for a sound map.
    QWidget* makeTally();

signals:
    void listed();

private:
    /// Null when none is chosen.
    const MapProblem* current() const;
    void list();
    void offerFix();
    void selectSubject();

    Workspace& m_workspace;
    const std::vector<MapProblem>& m_problems = m_workspace.session.checks.problems();
    QListWidget* m_list = new QListWidget;
    QLabel* m_advice;
    QToolButton* m_fix;
};

} // namespace brushwalk
