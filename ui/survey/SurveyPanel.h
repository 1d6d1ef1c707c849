#pragma once

#include "editor/session/SurveyRunner.h"
#include "ui/survey/FindingList.h"
#include "ui/walktest/PlayMode.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// Runs the survey, lists its findings and paints its floor.
class SurveyPanel : public QWidget {
    Q_OBJECT

public:
    SurveyPanel(Workspace& workspace, PlayMode& play);

    /// Brings the panel to the front, too.
    void start();
    /// Turns Live on or off, and remembers that.
    void toggleLive();
    /// For the status line.
    QWidget* makeVerdictButton();
    /// Frames the spot, and selects the object if there is one.
    void goTo(const Vec3& position, Id subject);
    const SurveyRunner& runner() const { return m_runner; }

private:
    QLayout* makeTopRow();
    QLayout* makeButtons();
    /// That of the current finding or goal; null for none.
    const Walk* currentWalk() const;
    void comeToFront();
    /// Goes to what an edit has lost, and watches the proof.
    void showLoss();
    void showStatus();
    void showResult();
    void showFindings();
    void paintFloor();
    void watch(const Walk& walk, std::int64_t from);
    void watchCurrent();
    void watchWayTo(const Pointer& pointer);
    void toggleAccepted();
    void pinCurrent();
    void saveReport();
    void writeReportIfDue();

    Workspace& m_workspace;
    PlayMode& m_play;
    SurveyRunner& m_runner;
    QToolButton* m_run = nullptr;
    QCheckBox* m_live = new QCheckBox(tr("Live"));
    QCheckBox* m_paints = new QCheckBox(tr("Paint"));
    /// Until the user ticks or unticks Paint, it is on only for a map whose survey was asked for.
    bool m_paintIsChosen = false;
    /// How the floor is reached, or else a stage.
    ChoiceField* m_paintKind = new ChoiceField({});
    QLabel* m_verdict = remark();
    QLabel* m_status = remark();
    QLabel* m_legend = new QLabel;
    FindingList* m_list = new FindingList;
    QLineEdit* m_reason = new QLineEdit;
    QToolButton* m_watch = nullptr;
    QToolButton* m_accept = nullptr;
    QToolButton* m_pin = nullptr;
    std::vector<QToolButton*> m_needSurvey;
    /// Where the report goes once the cold survey has ended.
    std::optional<std::filesystem::path> m_reportPath;
};

} // namespace brushwalk
