#include "editor/compile/StepProcess.h"

#include <QDir>

#ifndef Q_OS_WIN
#include <csignal>
#include <unistd.h>
#endif

namespace brushwalk {
namespace {

void prepareProcess(QProcess& process, const Invocation& invocation)
{
    process.setProgram(invocation.program);
    process.setArguments(invocation.arguments);
    process.setWorkingDirectory(invocation.folder);
    // A compiler that waits for a key must not wait for ever.
    process.setStandardInputFile(QProcess::nullDevice());
}

QString startFailureOf(const QProcess& process)
{
    if (!QDir(process.workingDirectory()).exists()) {
        return StepProcess::tr("cannot be started: the folder %1 does not exist").arg(process.workingDirectory());
    }
    return StepProcess::tr("cannot be started: %1. Check its path in Compile > Profiles")
        .arg(process.errorString().section(": ", -1));
}

} // namespace

StepProcess::StepProcess()
{
    m_process.setProcessChannelMode(QProcess::MergedChannels);
#ifndef Q_OS_WIN
    // In a group of its own, a script can be ended together with the compilers that it runs.
    m_process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
    connect(&m_process, &QProcess::readyRead, this, [this] {
        const QStringList lines = m_console.feed(m_process.readAll());
        emit printed(lines, m_console.unfinished());
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            end(startFailureOf(m_process));
        }
    });
    connect(&m_process, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        if (status == QProcess::CrashExit) {
            end(tr("crashed"));
        } else {
            end(code == 0 ? QString() : tr("failed with exit code %1").arg(code));
        }
    });
}

StepProcess::~StepProcess()
{
    m_process.disconnect(this);
    if (const qint64 id = m_process.processId(); id > 0) {
#ifdef Q_OS_WIN
        QProcess::execute("taskkill", {"/F", "/T", "/PID", QString::number(id)});
#else
        kill(-static_cast<pid_t>(id), SIGKILL);
#endif
        m_process.kill();
        m_process.waitForFinished();
    }
}

void StepProcess::start(const Invocation& step)
{
    prepareProcess(m_process, step);
    m_process.start();
}

void StepProcess::end(const QString& failure)
{
    // Later, since the listener destroys this, and QProcess is still at work here.
    QMetaObject::invokeMethod(this, [this, failure] { emit ended(failure); }, Qt::QueuedConnection);
}

QString launchDetached(const Invocation& game)
{
    QProcess process;
    prepareProcess(process, game);
    return process.startDetached() ? QString() : startFailureOf(process);
}

} // namespace brushwalk
