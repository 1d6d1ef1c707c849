#include "ui/widgets/LongTask.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTimer>

#include <atomic>
#include <future>

namespace brushwalk {
namespace {

using namespace std::chrono_literals;

/// Work that is over by now needs no turn of the event loop.
constexpr auto unnoticed = 30ms;
constexpr int showAfterMilliseconds = 400;
constexpr int pollMilliseconds = 15;
constexpr int barSteps = 1000;

bool isWatchingTask = false;

/// Deleting it waits for the work.
class Task : public QObject {
public:
    explicit Task(LongWork work)
        : ending(std::async(std::launch::async, [this, run = std::move(work)] {
              run([this](double done) {
                  share = done;
                  toldToStop = cancelled.load();
                  return !toldToStop;
              });
          }))
    {
    }

    bool endsWithin(std::chrono::milliseconds time) const { return ending.wait_for(time) == std::future_status::ready; }

    std::atomic<double> share = 0;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> toldToStop = false;
    /// Last, so that the work starts after the rest is made, and has ended before the rest goes.
    std::future<void> ending;
};

/// Unlike a QProgressDialog it stays, and keeps input from the window, until cancelled work has stopped.
class ProgressWindow : public QWidget {
public:
    ProgressWindow(QWidget* parent, const QString& title, Task& task) : QWidget(parent, Qt::Dialog), m_task(task)
    {
        setObjectName("longTask");
        setWindowTitle("Brushwalk");
        setWindowModality(Qt::ApplicationModal);
        auto* label = new QLabel(title);
        label->setTextFormat(Qt::PlainText);
        m_bar->setMinimumWidth(360);
        m_cancel->setObjectName("cancel");
        auto* rows = new QVBoxLayout(this);
        rows->setSizeConstraint(QLayout::SetFixedSize);
        rows->addWidget(label);
        rows->addWidget(m_bar);
        rows->addWidget(m_cancel, 0, Qt::AlignRight);
        connect(m_cancel, &QPushButton::clicked, this, &ProgressWindow::cancel);
    }

    void display()
    {
        const double share = m_task.share;
        m_bar->setMaximum(share > 0 ? barSteps : 0);
        m_bar->setValue(static_cast<int>(std::min(share, 1.0) * barSteps));
    }

protected:
    void closeEvent(QCloseEvent* event) override
    {
        event->ignore();
        cancel();
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape) {
            cancel();
        }
    }

private:
    void cancel()
    {
        m_task.cancelled = true;
        m_cancel->setText(tr("Cancelling…"));
        m_cancel->setEnabled(false);
    }

    Task& m_task;
    QProgressBar* m_bar = new QProgressBar;
    QPushButton* m_cancel = new QPushButton(tr("Cancel"));
};

void runEventsUntil(const std::function<bool()>& isOver, QEventLoop::ProcessEventsFlags flags)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (isOver()) {
            loop.quit();
        }
    });
    poll.start(pollMilliseconds);
    loop.exec(flags);
}

void watch(QWidget* parent, const QString& title, Task& task, bool untilCancelled)
{
    if (task.endsWithin(unnoticed)) {
        return;
    }
    const QScopedValueRollback watching(isWatchingTask, true);
    QElapsedTimer clock;
    clock.start();
    runEventsUntil([&] { return task.endsWithin(0ms) || clock.hasExpired(showAfterMilliseconds); },
                   QEventLoop::ExcludeUserInputEvents);
    if (task.endsWithin(0ms)) {
        return;
    }
    ProgressWindow window(parent, title, task);
    window.display();
    window.show();
    runEventsUntil(
        [&] {
            window.display();
            return task.endsWithin(0ms) || (untilCancelled && task.cancelled);
        },
        QEventLoop::AllEvents);
}

} // namespace

bool isLongTaskRunning()
{
    return isWatchingTask;
}

bool runLongTask(QWidget* parent, const QString& title, const LongWork& work)
{
    Task task(work);
    watch(parent, title, task, false);
    task.ending.get();
    return !task.toldToStop;
}

bool runAbandonableTask(QWidget* parent, const QString& title, LongWork work)
{
    auto task = std::make_unique<Task>(std::move(work));
    watch(parent, title, *task, true);
    if (!task->cancelled) {
        task->ending.get();
        return true;
    }
    Task* const abandoned = task.release();
    abandoned->setParent(qApp);
    auto* poll = new QTimer(abandoned);
    QObject::connect(poll, &QTimer::timeout, abandoned, [abandoned] {
        if (abandoned->endsWithin(0ms)) {
            abandoned->deleteLater();
        }
    });
    poll->start(showAfterMilliseconds);
    return false;
}

} // namespace brushwalk
