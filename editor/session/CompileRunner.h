#pragma once

#include "editor/compile/CompilePlan.h"
#include "editor/session/BackgroundJob.h"
#include "editor/session/ExportTarget.h"
#include "editor/session/LeakTrail.h"
#include "editor/session/Prompts.h"
#include "editor/session/Snapshots.h"

#include <QElapsedTimer>

namespace brushwalk {

class StepProcess;

/// Exports the .map again, runs the steps of the user's current profile and launches the game, while editing goes on.
class CompileRunner : public QObject {
    Q_OBJECT

public:
    enum class Status : std::uint8_t { Idle, Running, Done, Failed, Stopped };
    enum class Tone : std::uint8_t { Command, Remark, Fault, Success };
    enum class Then : std::uint8_t { Rest, Launch };

    CompileRunner(Document& document, Snapshots& snapshots, ExportTarget& target, LeakTrail& leak, Prompts& prompts);
    ~CompileRunner() override;

    /// Asks for the .map if there is none yet. A compile that is running is stopped.
    void compile(Then then);
    /// Starts the game on the level as it was last compiled.
    void launch();
    void stop();
    /// False when cancelled.
    bool askTarget();

    Status status() const { return m_status; }
    /// What it is doing, or how it ended.
    const QString& summary() const { return m_summary; }

signals:
    /// What was printed before is outdated.
    void started();
    void statusChanged();
    /// There is no profile. A listener may let the user make one before it returns.
    void profileWanted();
    // As the session's own.
    void message(const QString& text);
    /// A line of its own among those of the programs.
    void noted(const QString& line, brushwalk::CompileRunner::Tone tone);
    /// `unfinished` replaces the unfinished line of the last call.
    void printed(const QStringList& lines, const QString& unfinished);

private:
    /// Empty when cancelled, or after telling the user what is wrong.
    std::optional<CompilePlan> plan(const QString& outcome);
    BackgroundJob::Work exportWork();
    void runNextStep();
    void endStep(const QString& failure);
    void showFreshLeak();
    void finish();
    void setStatus(Status status, const QString& summary);

    Document& m_document;
    Snapshots& m_snapshots;
    ExportTarget& m_target;
    LeakTrail& m_leak;
    Prompts& m_prompts;
    Status m_status = Status::Idle;
    QString m_summary;
    CompilePlan m_plan;
    Then m_then = Then::Rest;
    std::size_t m_stepsBegun = 0;
    /// Each place for a leak file, with its stamp before the step. A file that keeps its stamp is an old one.
    std::vector<std::pair<std::filesystem::path, std::string>> m_leakStamps;
    QElapsedTimer m_clock;
    std::unique_ptr<StepProcess> m_process;
    BackgroundJob m_export{[this] { return exportWork(); }};
};

} // namespace brushwalk
