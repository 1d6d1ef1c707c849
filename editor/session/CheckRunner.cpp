#include "editor/session/CheckRunner.h"

namespace brushwalk {

CheckRunner::CheckRunner(const Document& document, Snapshots& snapshots) : m_snapshots(snapshots)
{
    connect(&document, &Document::changed, this, &CheckRunner::checkSoon);
    connect(&document, &Document::replaced, this, [this] {
        m_problems.clear();
        emit problemsChanged();
        checkSoon();
    });
}

void CheckRunner::checkSoon()
{
    m_job.restartIn(300);
    emit becameBusy();
}

BackgroundJob::Work CheckRunner::prepare()
{
    return [this, snapshot = m_snapshots.current()](const std::stop_token& /*stop*/) -> BackgroundJob::Finish {
        return [this, problems = checkMap(snapshot.map(), snapshot.world())] {
            m_problems = problems;
            emit problemsChanged();
        };
    };
}

} // namespace brushwalk
