#pragma once

#include "editor/compile/CompilePlan.h"
#include "editor/compile/ConsoleText.h"

#include <QProcess>

namespace brushwalk {

/// One step while it runs. Destroying it ends the program, with all that the program has started.
class StepProcess : public QObject {
    Q_OBJECT

public:
    StepProcess();
    ~StepProcess() override;

    void start(const Invocation& step);

signals:
    /// `unfinished` replaces the unfinished line of the last call.
    void printed(const QStringList& lines, const QString& unfinished);
    /// `failure` is empty for success, and otherwise follows the program's name: "failed with exit code 1".
    void ended(const QString& failure);

private:
    void end(const QString& failure);

    ConsoleText m_console;
    QProcess m_process;
};

/// Starts a program that outlives the editor. Returns the failure, as `StepProcess::ended` gives it.
QString launchDetached(const Invocation& game);

} // namespace brushwalk
