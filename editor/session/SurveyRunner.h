#pragma once

#include "editor/session/BackgroundJob.h"
#include "editor/session/Snapshots.h"
#include "editor/survey/report/Regression.h"
#include "editor/tools/ToolBox.h"

namespace brushwalk {

/// Surveys the document in the background: cold when asked and, while Live is on, by an update after each edit that
/// play could notice. A cold survey confirms an update once the editing rests.
class SurveyRunner : public QObject {
    Q_OBJECT

public:
    /// Surveys one version of a map after another, as a `Resurveyor` does. Its first result must equal a cold one.
    using Updater = std::function<Survey(MapSnapshot, const SurveyOptions&)>;

    SurveyRunner(const Document& document, Snapshots& snapshots, const ToolBox& tools);

    /// Asks for a cold survey. An edit starts it over.
    void start();
    /// The latest result stays. Live goes on with the next edit.
    void cancel();
    /// It is off at first.
    void setLive(bool live);
    bool isLive() const { return m_isLive; }
    /// Live does no work during play.
    void setPlaying(bool playing);
    /// Why the settings that the map takes from its project are not known; empty if they are. Nothing is proved then.
    void setProjectFault(const std::string& fault);
    /// Seconds of exploring. More of them outdate a result that ran out of time.
    void setTimeLimit(double seconds);
    double timeLimit() const { return m_timeLimit; }
    /// How long the editing must rest before an update is confirmed.
    void setRestTime(int milliseconds);
    /// `make` is called whenever Live needs an empty cache.
    void setUpdaters(std::function<Updater()> make);

    /// Work is under way or due. Waiting for the editing to rest does not count.
    bool isBusy() const { return m_step != Step::Idle && m_step != Step::Rest; }
    /// Such work waits for the end of play or of a drag.
    bool isHeldUp() const { return isBusy() && !isAsked() && (m_isPlaying || m_tools.isPressed()); }
    /// The survey that `start` asked for has not ended.
    bool isAsked() const { return m_step == Step::Asked; }
    /// The map has been edited since the result.
    bool isOutdated() const { return m_outdated; }
    /// The result is that of a cold survey of the map as it is now.
    bool isConfirmed() const { return m_isCold && !m_outdated; }
    const QString& progress() const { return m_progress; }
    /// Null before the first has ended.
    const Survey* survey() const { return m_survey.get(); }
    /// From the survey before, if both were complete.
    const std::optional<FloorChange>& change() const { return m_change; }
    /// What a result with faults has lost since the last good one or, if none was good, since the first.
    const Regression& regression() const { return m_regression; }

signals:
    void statusChanged();
    void resultChanged();
    /// A cold survey has replaced an update that it disagrees with.
    void corrected();

private:
    /// With Live off, `Update` only finds out whether the result still holds.
    /// `Prime` fills an empty cache, so that the next edit need not.
    enum class Step : std::uint8_t { Idle, Update, Rest, Confirm, Prime, Asked };
    struct Cache;
    struct Outcome;

    /// The results that a new one is compared with.
    struct Past {
        /// Of the map before its latest surveyed edit.
        std::shared_ptr<const Survey> previous;
        /// The last good one, or else the first that was complete.
        std::shared_ptr<const Survey> reference;
        bool isReferenceGood = false;
    };

    void forget();
    void followEdit();
    /// The result may no longer hold, although the map is the same.
    void outdate();
    /// The step that the result needs next, if no cold survey is asked for.
    Step neededStep() const;
    /// Stops the present work.
    void plan(Step step);
    void giveWay();
    void startIfFree();
    BackgroundJob::Work prepare();
    Past pastWithResult() const;
    std::function<void(const SurveyProgress&)> progressTeller(const std::stop_token& stop);
    void adopt(Outcome outcome);

    const Document& m_document;
    Snapshots& m_snapshots;
    const ToolBox& m_tools;
    std::function<Updater()> m_makeUpdater;
    double m_timeLimit = SurveyOptions().seconds;
    int m_restMilliseconds = 3000;
    bool m_isLive = false;
    bool m_isPlaying = false;
    Step m_step = Step::Idle;
    QString m_progress;
    std::string m_projectFault;

    std::shared_ptr<Survey> m_survey;
    /// Of the map that was surveyed, with its routes.
    std::string m_fingerprint;
    bool m_outdated = false;
    bool m_isCold = false;
    std::optional<FloorChange> m_change;
    Regression m_regression;
    Past m_past;
    /// Null until an update needs it. Only the job's thread looks inside.
    std::shared_ptr<Cache> m_cache;

    QTimer m_delay;
    BackgroundJob m_job{[this] { return prepare(); }};
};

} // namespace brushwalk
