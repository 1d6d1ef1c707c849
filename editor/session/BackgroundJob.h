#pragma once

#include <QTimer>

#include <functional>
#include <thread>

namespace brushwalk {

/// Work on another thread that starts over whenever its subject changes, without ever making the user wait.
class BackgroundJob : public QObject {
public:
    /// Takes up the result, on the session's thread. It is not called for work that was cancelled or overtaken.
    using Finish = std::function<void()>;
    /// Runs on the other thread, and so must own all that it reads.
    using Work = std::function<Finish(const std::stop_token&)>;

    /// `prepare` makes the work from the subject as it is when the work starts.
    explicit BackgroundJob(std::function<Work()> prepare);

    /// Stops the present work, and starts anew once this has not been called for so long.
    void restartIn(int milliseconds);
    void cancel();
    bool isBusy() const { return m_wanted; }

private:
    void startIfDue();

    std::function<Work()> m_prepare;
    QTimer m_delay;
    bool m_wanted = false;
    bool m_running = false;
    /// Last, so that it has ended before the rest goes.
    std::jthread m_worker;
};

} // namespace brushwalk
