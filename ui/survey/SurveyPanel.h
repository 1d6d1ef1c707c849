#pragma once

#include "editor/session/SurveyRunner.h"
#include "ui/walktest/PlayMode.h"
#include "ui/widgets/Fields.h"

#include <QListWidget>

namespace brushwalk {

/// Runs the survey, lists its findings and paints its floor.
class SurveyPanel : public QWidget {
    Q_OBJECT

public:
    SurveyPanel(Workspace& workspace, PlayMode& play);

    /// Brings the panel to the front, too.
    void start();
    const SurveyRunner& runner() const { return m_runner; }

private:
    QLayout* makeTopRow();
    QLayout* makeButtons();
    /// Null when none is chosen.
    const Finding* current() const;
    void goToCurrent();
    void showStatus();
    void showResult();
    void showFindings();
    void paintFloor();
    void watch(const Walk& walk, std::int64_t from);
    void watchCurrent();
    void watchWayTo(const Pointer& pointer);
    void toggleAccepted();
    void saveReport();

    Workspace& m_workspace;
    PlayMode& m_play;
    SurveyRunner& m_runner;
    /// The kind and place of the current row, by which it is found again in the next survey.
    std::optional<Finding> m_chosen;
    QToolButton* m_run = nullptr;
    QCheckBox* m_paints = new QCheckBox(tr("Paint"));
    QLabel* m_status = remark();
    QLabel* m_legend = new QLabel;
    QListWidget* m_list = new QListWidget;
    QToolButton* m_watch = nullptr;
    QToolButton* m_accept = nullptr;
    std::vector<QToolButton*> m_needSurvey;
};

} // namespace brushwalk
