#include "editor/session/BackgroundJob.h"

namespace brushwalk {

BackgroundJob::BackgroundJob(std::function<Work()> prepare) : m_prepare(std::move(prepare))
{
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &BackgroundJob::startIfDue);
}

void BackgroundJob::restartIn(int milliseconds)
{
    m_worker.request_stop();
    m_wanted = true;
    m_delay.start(milliseconds);
}

void BackgroundJob::cancel()
{
    m_worker.request_stop();
    m_wanted = false;
    m_delay.stop();
}

void BackgroundJob::startIfDue()
{
    if (!m_wanted || m_running || m_delay.isActive()) {
        return;
    }
    m_running = true;
    m_worker = std::jthread([this, work = m_prepare()](const std::stop_token& stop) {
        QMetaObject::invokeMethod(this, [this, stop, finish = work(stop)] {
            m_running = false;
            if (stop.stop_requested()) {
                startIfDue();
                return;
            }
            m_wanted = false;
            finish();
        });
    });
}

} // namespace brushwalk
