#include "editor/session/SurveyRunner.h"

#include "runtime/map/Fingerprint.h"

#include <QThread>

namespace brushwalk {

SurveyRunner::SurveyRunner(const Document& document, Snapshots& snapshots)
    : m_document(document), m_snapshots(snapshots)
{
    connect(&document, &Document::changed, this, &SurveyRunner::followEdit);
    connect(&document, &Document::routesChanged, this, &SurveyRunner::followEdit);
    connect(&document, &Document::replaced, this, [this] {
        m_survey.reset();
        m_change.reset();
        cancel();
        emit resultChanged();
    });
}

void SurveyRunner::start()
{
    m_followsEdits = true;
    m_fingerprint.clear();
    m_progress = tr("Starting");
    m_job.restartIn(0);
    emit statusChanged();
}

void SurveyRunner::cancel()
{
    m_followsEdits = false;
    m_job.cancel();
    emit statusChanged();
}

void SurveyRunner::followEdit()
{
    constexpr int pauseMilliseconds = 500;
    m_outdated = true;
    if (m_survey) {
        markAccepted(m_document.map(), m_survey->findings);
    }
    if (m_followsEdits) {
        m_progress = tr("Waiting for a pause in the editing");
        m_job.restartIn(pauseMilliseconds);
    }
    emit statusChanged();
}

BackgroundJob::Work SurveyRunner::prepare()
{
    // A survey that nobody asked for leaves a core to the designer.
    const int jobs = m_fingerprint.empty() ? 0 : std::max(1, QThread::idealThreadCount() - 1);
    return [this, snapshot = m_snapshots.current(), before = m_survey, known = m_fingerprint, seconds = m_timeLimit,
            jobs](const std::stop_token& stop) -> BackgroundJob::Finish {
        // Routes seed the search.
        std::string fingerprint = fingerprintOf(snapshot.map());
        std::ranges::for_each(snapshot.map().routes, [&](const PinnedWalk& route) { fingerprint += route.json; });
        if (fingerprint == known) {
            return [this] {
                m_outdated = false;
                emit statusChanged();
            };
        }
        const auto tell = [this, stop](const SurveyProgress& progress) {
            const QString text = tr("%1: %L2 places in %3 s")
                                     .arg(QString::fromUtf8(progress.stage))
                                     .arg(progress.places)
                                     .arg(std::lround(progress.seconds));
            QMetaObject::invokeMethod(this, [this, stop, text] {
                m_progress = stop.stop_requested() ? m_progress : text;
                emit statusChanged();
            });
        };
        const auto survey = std::make_shared<Survey>(
            surveyMap(snapshot, {.seconds = seconds, .jobs = jobs, .stop = stop, .progress = tell}));
        const bool comparable = before && before->complete && survey->complete;
        return [this, survey, fingerprint,
                change = comparable ? std::optional(compareSurveys(*before, *survey)) : std::nullopt] {
            m_survey = survey;
            m_fingerprint = fingerprint;
            m_change = change;
            m_outdated = false;
            emit resultChanged();
            emit statusChanged();
        };
    };
}

} // namespace brushwalk
