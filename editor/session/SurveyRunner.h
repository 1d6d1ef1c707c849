#pragma once

#include "editor/session/BackgroundJob.h"
#include "editor/session/Snapshots.h"
#include "editor/survey/Survey.h"

namespace brushwalk {

/// Surveys the document in the background and, once asked, again after each edit that play could notice.
class SurveyRunner : public QObject {
    Q_OBJECT

public:
    SurveyRunner(const Document& document, Snapshots& snapshots);

    void start();
    /// The latest result stays, and edits start no survey until the next `start`.
    void cancel();
    /// Seconds of exploring.
    void setTimeLimit(double seconds) { m_timeLimit = seconds; }
    double timeLimit() const { return m_timeLimit; }

    bool isBusy() const { return m_job.isBusy(); }
    /// The map has been edited since the result.
    bool isOutdated() const { return m_outdated; }
    const QString& progress() const { return m_progress; }
    /// Null before the first has ended.
    const Survey* survey() const { return m_survey.get(); }
    /// From the survey before, if both were complete.
    const std::optional<FloorChange>& change() const { return m_change; }

signals:
    void statusChanged();
    void resultChanged();

private:
    BackgroundJob::Work prepare();
    void followEdit();

    const Document& m_document;
    Snapshots& m_snapshots;
    double m_timeLimit = SurveyOptions().seconds;
    bool m_followsEdits = false;
    bool m_outdated = false;
    QString m_progress;
    std::shared_ptr<Survey> m_survey;
    /// Of the map that was surveyed; empty when it must be surveyed again even so.
    std::string m_fingerprint;
    std::optional<FloorChange> m_change;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
