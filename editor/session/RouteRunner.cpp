#include "editor/session/RouteRunner.h"

namespace brushwalk {

RouteRunner::RouteRunner(const Document& document, Snapshots& snapshots) : m_document(document), m_snapshots(snapshots)
{
    connect(&document, &Document::changed, this, &RouteRunner::schedule);
    connect(&document, &Document::routesChanged, this, [this] {
        m_outcomes.clear();
        schedule();
        emit changed();
    });
}

void RouteRunner::schedule()
{
    const bool wasBusy = isBusy();
    if (m_document.map().routes.empty()) {
        m_job.cancel();
    } else {
        m_job.restartIn(150);
    }
    if (wasBusy != isBusy()) {
        emit changed();
    }
}

BackgroundJob::Work RouteRunner::prepare()
{
    return [this, snapshot = m_snapshots.current()](const std::stop_token& stop) -> BackgroundJob::Finish {
        const Map& map = snapshot.map();
        std::vector<RouteOutcome> outcomes;
        outcomes.reserve(map.routes.size());
        for (std::size_t index = 0; index < map.routes.size(); ++index) {
            outcomes.push_back(runRoute(map, snapshot.world(), index, {}, stop));
        }
        return [this, outcomes] {
            m_outcomes = outcomes;
            emit changed();
        };
    };
}

} // namespace brushwalk
