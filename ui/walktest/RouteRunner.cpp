#include "ui/walktest/RouteRunner.h"

#include <utility>

namespace brushwalk {

RouteRunner::RouteRunner(const Document& document) : m_document(document)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(150);
    connect(&m_timer, &QTimer::timeout, this, &RouteRunner::start);
    connect(&document, &Document::changed, this, &RouteRunner::schedule);
    connect(&document, &Document::routesChanged, this, [this] {
        m_outcomes.clear();
        schedule();
        emit changed();
    });
}

void RouteRunner::schedule()
{
    m_worker.request_stop();
    const bool hasRoutes = !m_document.map().routes.empty();
    if (hasRoutes) {
        m_timer.start();
    }
    if (std::exchange(m_busy, hasRoutes) != hasRoutes) {
        emit changed();
    }
}

void RouteRunner::start()
{
    m_worker = std::jthread([this, map = m_document.map()](const std::stop_token& stop) {
        const CollisionWorld world(map);
        std::vector<RouteOutcome> outcomes;
        outcomes.reserve(map.routes.size());
        for (std::size_t index = 0; index < map.routes.size(); ++index) {
            outcomes.push_back(runRoute(map, world, index, {}, stop));
        }
        QMetaObject::invokeMethod(this, [this, stop, outcomes] {
            if (!stop.stop_requested()) {
                m_outcomes = outcomes;
                m_busy = false;
                emit changed();
            }
        });
    });
}

} // namespace brushwalk
