#include "editor/session/SurveyRunner.h"

#include "editor/survey/report/Differences.h"
#include "editor/survey/report/SurveyReport.h"
#include "runtime/map/Fingerprint.h"

#include <QThread>

namespace brushwalk {
namespace {

/// Longer than the gap between a held key's repeats.
constexpr int surveyPauseMilliseconds = 100;

SurveyRunner::Updater makeResurveyor()
{
    return [resurveyor = std::make_shared<Resurveyor>()](MapSnapshot snapshot, const SurveyOptions& options) {
        return resurveyor->survey(std::move(snapshot), options);
    };
}

/// Routes count, since they seed the search.
std::string fingerprintWithRoutes(const Map& map)
{
    std::string fingerprint = fingerprintOf(map);
    std::ranges::for_each(map.routes, [&](const PinnedWalk& route) { fingerprint += route.json; });
    return fingerprint;
}

} // namespace

struct SurveyRunner::Cache {
    Updater update;
    bool isEmpty = true;
};

struct SurveyRunner::Outcome {
    std::string fingerprint;
    Past past;
    std::shared_ptr<Survey> survey;
    bool isCold = true;
    std::optional<FloorChange> change;
    Regression regression;

    void compareWithPast()
    {
        if (past.previous && past.previous->complete && survey->complete) {
            change = compareSurveys(*past.previous, *survey);
        }
        if (past.reference && overallVerdictOf(*survey) == Verdict::Faulty) {
            regression = regressionOf(*past.reference, *survey);
            regression.isSinceGood = past.isReferenceGood;
        }
    }
};

SurveyRunner::SurveyRunner(const Document& document, Snapshots& snapshots, const ToolBox& tools)
    : m_document(document), m_snapshots(snapshots), m_tools(tools), m_makeUpdater(makeResurveyor)
{
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &SurveyRunner::startIfFree);
    connect(&document, &Document::changed, this, &SurveyRunner::followEdit);
    connect(&document, &Document::routesChanged, this, &SurveyRunner::followEdit);
    connect(&document, &Document::replaced, this, &SurveyRunner::forget);
    connect(&tools, &ToolBox::feedbackChanged, this, [this] {
        if (m_tools.isPressed()) {
            giveWay();
        }
    });
}

void SurveyRunner::start()
{
    plan(Step::Asked);
}

void SurveyRunner::cancel()
{
    plan(Step::Idle);
}

void SurveyRunner::setLive(bool live)
{
    m_isLive = live;
    if (!live) {
        m_cache.reset();
    }
    if (isAsked()) {
        emit statusChanged();
    } else {
        plan(neededStep());
    }
}

void SurveyRunner::setPlaying(bool playing)
{
    m_isPlaying = playing;
    if (playing) {
        giveWay();
        emit statusChanged();
    } else if (!isAsked()) {
        plan(m_step);
    }
}

void SurveyRunner::setProjectFault(const std::string& fault)
{
    if (std::exchange(m_projectFault, fault) != fault) {
        outdate();
    }
}

void SurveyRunner::setTimeLimit(double seconds)
{
    const double former = std::exchange(m_timeLimit, seconds);
    if (seconds > former && m_survey && !m_survey->complete && m_survey->seconds >= former) {
        outdate();
    }
}

void SurveyRunner::outdate()
{
    m_fingerprint.clear();
    followEdit();
}

void SurveyRunner::setRestTime(int milliseconds)
{
    m_restMilliseconds = milliseconds;
    if (m_step == Step::Rest) {
        plan(Step::Rest);
    }
}

void SurveyRunner::setUpdaters(std::function<Updater()> make)
{
    m_makeUpdater = std::move(make);
    m_cache.reset();
}

void SurveyRunner::forget()
{
    m_survey.reset();
    m_fingerprint.clear();
    m_outdated = false;
    m_isCold = false;
    m_change.reset();
    m_regression = {};
    m_past = {};
    m_cache.reset();
    emit resultChanged();
    plan(neededStep());
}

void SurveyRunner::followEdit()
{
    if (m_survey) {
        m_outdated = true;
        markAccepted(m_document.map(), m_survey->findings);
    }
    plan(isAsked() ? Step::Asked : neededStep());
}

SurveyRunner::Step SurveyRunner::neededStep() const
{
    if (!m_survey) {
        return m_isLive && !m_document.map().spawns().empty() ? Step::Update : Step::Idle;
    }
    if (m_outdated) {
        return Step::Update;
    }
    return m_isLive && !m_isCold ? Step::Rest : Step::Idle;
}

void SurveyRunner::plan(Step step)
{
    m_job.cancel();
    m_step = step;
    m_progress = tr("Starting");
    if (step == Step::Idle) {
        m_delay.stop();
    } else {
        m_delay.start(step == Step::Rest ? m_restMilliseconds : surveyPauseMilliseconds);
    }
    emit statusChanged();
}

void SurveyRunner::giveWay()
{
    if (m_job.isBusy() && !isAsked()) {
        plan(neededStep());
    }
}

void SurveyRunner::startIfFree()
{
    if (m_isPlaying && !isAsked()) {
        return;
    }
    // No signal tells of the end of a drag that changed nothing.
    if (m_tools.isPressed()) {
        m_delay.start(surveyPauseMilliseconds);
        return;
    }
    m_step = m_step == Step::Rest ? Step::Confirm : m_step;
    m_job.restartIn(0);
    emit statusChanged();
}

SurveyRunner::Past SurveyRunner::pastWithResult() const
{
    Past past = m_past;
    past.previous = m_survey;
    if (m_survey && m_survey->complete) {
        if (const bool isGood = overallVerdictOf(*m_survey) == Verdict::Fine; isGood || !past.reference) {
            past.reference = m_survey;
            past.isReferenceGood = isGood;
        }
    }
    return past;
}

std::function<void(const SurveyProgress&)> SurveyRunner::progressTeller(const std::stop_token& stop)
{
    return [this, stop](const SurveyProgress& progress) {
        const QString text = tr("%1: %L2 places in %3 s")
                                 .arg(QString::fromUtf8(progress.stage))
                                 .arg(progress.places)
                                 .arg(std::lround(progress.seconds));
        QMetaObject::invokeMethod(this, [this, stop, text] {
            if (!stop.stop_requested()) {
                m_progress = text;
                emit statusChanged();
            }
        });
    };
}

BackgroundJob::Work SurveyRunner::prepare()
{
    const bool isUpdate = m_step == Step::Update;
    if ((isUpdate || m_step == Step::Prime) && m_isLive && !m_cache) {
        m_cache = std::make_shared<Cache>(Cache{m_makeUpdater()});
    }
    // A survey that nobody asked for leaves a core to the designer.
    const int jobs = isAsked() ? 0 : std::max(1, QThread::idealThreadCount() - 1);
    if (m_step == Step::Prime) {
        return [this, jobs, snapshot = m_snapshots.current(), cache = m_cache,
                seconds = m_timeLimit](const std::stop_token& stop) -> BackgroundJob::Finish {
            cache->isEmpty = false;
            cache->update(snapshot, {.seconds = seconds, .jobs = jobs, .stop = stop});
            return [this] { plan(neededStep()); };
        };
    }
    // A cold survey takes the place of the update that it checks, so that a wrong update is never compared with.
    const Past ifEdited = pastWithResult();
    const Past ifSame = m_isCold ? Past{m_survey, m_past.reference, m_past.isReferenceGood} : m_past;
    return [this, isUpdate, jobs, ifEdited, ifSame, snapshot = m_snapshots.current(), cache = m_cache,
            known = m_fingerprint, projectFault = m_projectFault,
            seconds = m_timeLimit](const std::stop_token& stop) -> BackgroundJob::Finish {
        Outcome outcome{fingerprintWithRoutes(snapshot.map())};
        const bool isSame = outcome.fingerprint == known;
        if (isUpdate && (isSame || !cache)) {
            return [this, isSame] {
                m_outdated = !isSame;
                plan(isSame ? neededStep() : Step::Idle);
            };
        }
        const SurveyOptions options{.seconds = seconds, .jobs = jobs, .stop = stop, .progress = progressTeller(stop)};
        outcome.past = isSame ? ifSame : ifEdited;
        outcome.isCold = !isUpdate || std::exchange(cache->isEmpty, false);
        outcome.survey =
            std::make_shared<Survey>(isUpdate ? cache->update(snapshot, options) : surveyMap(snapshot, options));
        if (!projectFault.empty()) {
            outcome.survey->complete = false;
            outcome.survey->finishable.reset();
            outcome.survey->limits.insert(outcome.survey->limits.begin(),
                                          "The project was not read, so the player is not known. " + projectFault);
        }
        if (!stop.stop_requested()) {
            outcome.compareWithPast();
        }
        return [this, outcome = std::move(outcome)]() mutable { adopt(std::move(outcome)); };
    };
}

void SurveyRunner::adopt(Outcome outcome)
{
    const bool corrects = m_survey && !m_isCold && outcome.fingerprint == m_fingerprint &&
                          !differencesOf(*m_survey, *outcome.survey, m_document.map().player()).empty();
    if (corrects) {
        m_cache.reset();
    }
    m_survey = std::move(outcome.survey);
    m_fingerprint = std::move(outcome.fingerprint);
    m_outdated = false;
    m_isCold = outcome.isCold;
    m_change = std::move(outcome.change);
    m_regression = std::move(outcome.regression);
    m_past = std::move(outcome.past);
    if (m_isCold) {
        m_past.previous.reset();
    }
    emit resultChanged();
    plan(corrects && m_isLive ? Step::Prime : neededStep());
    if (corrects) {
        emit corrected();
    }
}

} // namespace brushwalk
