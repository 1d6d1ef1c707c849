#pragma once

#include "editor/session/SurveyRunner.h"

#include <QAbstractButton>

namespace brushwalk {

/// The colour of the runner's verdict. It is grey unless there is a result for the map as it is now.
QPalette::ColorRole verdictRoleOf(const SurveyRunner& runner);

/// The survey's verdict in the status line, and how far it can be trusted. It hides while there is nothing to say.
class VerdictButton : public QAbstractButton {
    Q_OBJECT

public:
    explicit VerdictButton(const SurveyRunner& runner);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void display();

    const SurveyRunner& m_runner;
    QString m_verdict;
    QString m_state;
};

} // namespace brushwalk
