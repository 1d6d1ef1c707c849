#include "editor/session/CompileRunner.h"

#include "editor/compile/StepProcess.h"
#include "editor/formats/Conversion.h"
#include "editor/session/Wording.h"
#include "runtime/base/FileStamp.h"

#include <QFileInfo>

namespace brushwalk {
namespace {

QString programNameOf(const Invocation& invocation)
{
    return QFileInfo(invocation.program).fileName();
}

/// Returns what the format has lost.
Result<std::vector<std::string>> exportForCompiling(const Map& map, const std::filesystem::path& file,
                                                    const Progress& progress)
{
    const Result<Conversion> conversion = convertMap(map, file, progress);
    if (!conversion) {
        return std::unexpected(conversion.error());
    }
    if (const Result<Written> written = conversion->write(progress); !written) {
        return std::unexpected(written.error());
    }
    ExportTarget::noteWritten(file);
    return conversion->losses;
}

} // namespace

CompileRunner::CompileRunner(Document& document, Snapshots& snapshots, ExportTarget& target, LeakTrail& leak,
                             Prompts& prompts)
    : m_document(document), m_snapshots(snapshots), m_target(target), m_leak(leak), m_prompts(prompts)
{
    connect(&document, &Document::replaced, this, [this] {
        stop();
        m_status = Status::Idle;
        m_summary.clear();
        emit statusChanged();
    });
}

CompileRunner::~CompileRunner() = default;

bool CompileRunner::askTarget()
{
    const std::filesystem::path usual = std::filesystem::path(m_document.path()).replace_extension(".map");
    const MapFormat* const format = formatOf(usual);
    const std::optional<std::filesystem::path> path =
        m_prompts.askPath({PathQuestion::Kind::FileToSave, tr("Export for Compiling"),
                           m_target.file().empty() ? usual : m_target.file(), fileFilterOf(*format)});
    if (!path) {
        return false;
    }
    if (formatOf(*path) != format) {
        m_prompts.tell(tr("The map was not exported."), {path->string(), 0, "the name must end in .map"});
        return false;
    }
    stop();
    m_target.setFile(*path);
    // The user has just agreed to replace what is there.
    ExportTarget::noteWritten(*path);
    return true;
}

std::optional<CompilePlan> CompileRunner::plan(const QString& outcome)
{
    Result<CompileSettings> settings = loadCompileSettings();
    if (settings && settings->profiles.empty()) {
        emit profileWanted();
        settings = loadCompileSettings();
    }
    if (!settings) {
        m_prompts.tell(outcome, settings.error());
        return std::nullopt;
    }
    const CompileProfile* const profile = settings->currentProfile();
    if (profile == nullptr) {
        emit message(tr("There is no compile profile. Make one in Compile > Profiles"));
        return std::nullopt;
    }
    if (m_target.file().empty() && !askTarget()) {
        return std::nullopt;
    }
    Result<CompilePlan> planned = planCompile(*profile, m_target.file());
    if (!planned) {
        m_prompts.tell(outcome, {profile->name, 0, planned.error().what});
        return std::nullopt;
    }
    return std::move(*planned);
}

void CompileRunner::compile(Then then)
{
    m_document.interruptGesture();
    std::optional<CompilePlan> planned = plan(tr("The map was not compiled."));
    if (!planned) {
        return;
    }
    const QString name = toQString(m_target.file().filename());
    if (ExportTarget::wasChangedElsewhere(m_target.file()) &&
        m_prompts.ask({tr("Another program has changed %1 since it was exported. Replace it?").arg(name),
                       {Answer::Yes, Answer::Cancel}}) != Answer::Yes) {
        return;
    }
    stop();
    // The map may have been saved under a new name since the file was chosen.
    m_target.setFile(m_target.file());
    m_leak.clear();
    m_plan = std::move(*planned);
    m_then = then;
    m_stepsBegun = 0;
    m_clock.start();
    emit started();
    emit noted(tr("Exporting %1").arg(toQString(m_target.file())), Tone::Command);
    setStatus(Status::Running, tr("Exporting %1…").arg(name));
    m_export.restartIn(0);
}

BackgroundJob::Work CompileRunner::exportWork()
{
    m_document.interruptGesture();
    return [this, snapshot = m_snapshots.current(), file = m_target.file()](const std::stop_token& token) {
        const auto goesOn = [&token](double /*share*/) { return !token.stop_requested(); };
        return [this, losses = exportForCompiling(snapshot.map(), file, goesOn)] {
            if (!losses) {
                setStatus(Status::Failed, QString::fromStdString(losses.error().text()));
                return;
            }
            for (const std::string& loss : *losses) {
                emit noted(QString::fromStdString(loss).append('.'), Tone::Remark);
            }
            runNextStep();
        };
    };
}

void CompileRunner::runNextStep()
{
    if (m_stepsBegun == m_plan.steps.size()) {
        finish();
        return;
    }
    m_leakStamps.clear();
    std::ranges::transform(m_plan.leakFiles, std::back_inserter(m_leakStamps),
                           [](const std::filesystem::path& file) { return std::pair(file, fileStampOf(file)); });
    const Invocation& step = m_plan.steps[m_stepsBegun++];
    emit noted(step.text(), Tone::Command);
    setStatus(Status::Running,
              tr("Step %1 of %2: %3…").arg(m_stepsBegun).arg(m_plan.steps.size()).arg(programNameOf(step)));
    m_process = std::make_unique<StepProcess>();
    connect(m_process.get(), &StepProcess::printed, this, &CompileRunner::printed);
    connect(m_process.get(), &StepProcess::ended, this, &CompileRunner::endStep);
    m_process->start(step);
}

void CompileRunner::endStep(const QString& failure)
{
    // Its signal is still being sent.
    m_process.release()->deleteLater();
    showFreshLeak();
    const Invocation& step = m_plan.steps[m_stepsBegun - 1];
    const QString fault = QString("%1 %2").arg(programNameOf(step), failure);
    if (!failure.isEmpty() && step.stopsOnError) {
        setStatus(Status::Failed, fault);
        return;
    }
    if (!failure.isEmpty()) {
        emit noted(fault, Tone::Fault);
    }
    runNextStep();
}

void CompileRunner::showFreshLeak()
{
    for (const auto& [file, before] : m_leakStamps) {
        // Some compilers open their leak file before they know, and leave it empty for a sealed map.
        if (const QFileInfo found(file); found.isFile() && found.size() > 0 && fileStampOf(file) != before) {
            const Result<void> loaded = m_leak.load(file);
            emit noted(loaded ? m_leak.description() : QString::fromStdString(loaded.error().text()), Tone::Fault);
            if (loaded) {
                return;
            }
        }
    }
}

void CompileRunner::finish()
{
    QString summary = tr("Compiled in %1 s").arg(static_cast<double>(m_clock.elapsed()) / 1000, 0, 'f', 1);
    if (!m_leak.points().empty()) {
        summary += tr(", with a leak");
    }
    if (m_then == Then::Launch && !m_plan.game) {
        summary += tr(". The profile names no game to launch");
    } else if (m_then == Then::Launch && m_plan.game) {
        const Invocation game = *m_plan.game;
        emit noted(game.text(), Tone::Command);
        if (const QString failure = launchDetached(game); !failure.isEmpty()) {
            setStatus(Status::Failed, tr("%1, but %2 %3").arg(summary, programNameOf(game), failure));
            return;
        }
        summary += tr(", and launched %1").arg(programNameOf(game));
    }
    setStatus(Status::Done, summary);
}

void CompileRunner::launch()
{
    const QString outcome = tr("The game was not launched.");
    const std::optional<CompilePlan> planned = plan(outcome);
    if (!planned) {
        return;
    }
    const std::optional<Invocation>& game = planned->game;
    if (!game) {
        m_prompts.tell(outcome, {.what = "The profile names no game. Choose one in Compile > Profiles."});
    } else if (const QString failure = launchDetached(*game); !failure.isEmpty()) {
        m_prompts.tell(outcome, {game->program.toStdString(), 0, failure.toStdString()});
    }
}

void CompileRunner::stop()
{
    if (m_status == Status::Running) {
        m_export.cancel();
        m_process.reset();
        setStatus(Status::Stopped, tr("Stopped"));
    }
}

void CompileRunner::setStatus(Status status, const QString& summary)
{
    m_status = status;
    m_summary = summary;
    if (status != Status::Running) {
        emit noted(summary, status == Status::Done && m_leak.points().empty() ? Tone::Success : Tone::Fault);
    }
    emit statusChanged();
}

} // namespace brushwalk
