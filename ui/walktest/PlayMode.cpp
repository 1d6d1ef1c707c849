#include "ui/walktest/PlayMode.h"

#include "editor/analysis/Wiring.h"
#include "editor/tools/Marks.h"
#include "runtime/base/Text.h"
#include "runtime/sim/Start.h"
#include "ui/widgets/LongTask.h"

namespace brushwalk {
namespace {

/// Repainting the 2D views on every tick would take frames from the game.
constexpr int markingTicks = 3;

/// The walk keeps its name and expectations.
Walk withPlayOf(const Timeline& timeline, Walk walk)
{
    walk.start = timeline.walk().start;
    walk.inputs = timeline.walk().inputs;
    return walk;
}

} // namespace

PlayMode::PlayMode(Workspace& workspace, PerspectiveView& view) : m_workspace(workspace), m_view(view)
{
    connect(&workspace.document, &Document::aboutToBeReplaced, this, &PlayMode::forget);
    connect(&workspace.document, &Document::swapped, this, [this](const MapChange& undo) {
        if (m_timeline) {
            m_timeline->noteEdit(undo);
        }
    });
}

void PlayMode::playFromSpawn()
{
    if (const Entity* const selected = onlySelectedSpawn(m_workspace.document)) {
        startAt(placementAt(*selected));
    } else {
        playFromStart();
    }
}

void PlayMode::playFromStart()
{
    if (const Result<Placement> spawn = findSpawn(m_workspace.document.map())) {
        startAt(*spawn);
    } else {
        playFromCamera();
        emit m_workspace.message(tr("This map has no spawn, so play starts from the camera"));
    }
}

void PlayMode::playFromCamera()
{
    const CameraPose& camera = m_view.pose();
    startAt({camera.position - worldUp * m_workspace.document.map().player().eyeHeight, camera.yaw, camera.pitch});
}

void PlayMode::startAt(const Placement& start)
{
    Document& document = m_workspace.document;
    if (m_game || !canPlay()) {
        return;
    }
    document.interruptGesture();
    replaceTimeline(std::make_unique<Timeline>(document.map(), document.world(), start));
    run(Phase::Playing);
    if (const std::vector<std::string> faults = wiringFaults(document.map()); !faults.empty()) {
        emit m_workspace.message(tr("Note: %1").arg(QString::fromStdString(joined(faults, "; "))));
    }
}

Result<void> PlayMode::open(const Walk& walk)
{
    Document& document = m_workspace.document;
    document.interruptGesture();
    const Result<Placement> start = walk.startIn(document.map());
    if (!start) {
        return std::unexpected(start.error());
    }
    auto timeline = std::make_unique<Timeline>(document.map(), document.world(), *start);
    Replay replay(walk, document.map());
    const auto simulate = [&, length = walk.length()](const Progress& progress) {
        while (!replay.finished() && progress(shareOf(timeline->tick(), length))) {
            timeline->play(replay);
        }
    };
    if (!runLongTask(m_view.window(), tr("Simulating the walk…"), simulate)) {
        return refusal("Opening the walk was cancelled");
    }
    replaceTimeline(std::move(timeline));
    m_opened = {.file = walk.file, .expectations = walk.expectations, .name = walk.name};
    enter(Phase::Paused);

    std::vector<Problem> problems = replay.failures();
    if (replay.notice()) {
        problems.insert(problems.begin(), *replay.notice());
    }
    QStringList notices;
    for (Problem& problem : problems) {
        problem.file = std::filesystem::path(problem.file).filename().string();
        notices.append(QString::fromStdString(problem.text()));
    }
    emit m_workspace.walkNoticed(notices);
    return {};
}

Result<void> PlayMode::replay(const Walk& walk, std::int64_t from)
{
    Result<void> opened = open(walk);
    if (opened) {
        m_timeline->seek(from);
        run(Phase::Watching);
    }
    return opened;
}

void PlayMode::runAgain()
{
    std::deque<Timeline::Sample> former = m_timeline->samples();
    if (!open(withPlayOf(*m_timeline, m_opened))) {
        return;
    }
    m_formerPath = std::move(former);
    m_parting = partingOf(m_formerPath, m_timeline->samples());
    seek(m_parting.value_or(m_timeline->length()));
    if (!m_parting) {
        emit m_workspace.message(tr("The walk takes the same path as before"));
        return;
    }
    emit overviewRequested();
    const double apart = glm::length(m_formerPath.back().position - m_timeline->samples().back().position);
    emit m_workspace.message(
        tr("The paths part on tick %1 and end %2 units apart. The old one is violet, the new one blue")
            .arg(*m_parting)
            .arg(std::lround(apart)));
}

void PlayMode::pause()
{
    if (m_game) {
        enter(Phase::Paused);
    }
}

void PlayMode::resume()
{
    if (m_timeline->tick() < m_timeline->length()) {
        run(Phase::Watching);
    } else {
        takeOver();
    }
}

void PlayMode::dropLaterTicks()
{
    m_game.reset();
    emit timelineAboutToReset();
    m_timeline->truncate();
    m_opened = {};
    m_parting = m_parting <= m_timeline->length() ? m_parting : std::nullopt;
    emit timelineReset();
}

void PlayMode::takeOver()
{
    dropLaterTicks();
    run(Phase::Playing);
}

void PlayMode::intervene(const Intervention& change)
{
    dropLaterTicks();
    m_timeline->intervene(change);
    enter(Phase::Paused);
}

void PlayMode::seek(std::int64_t tick)
{
    m_game.reset();
    m_timeline->seek(tick);
    if (m_phase != Phase::Paused) {
        enter(Phase::Paused);
    } else {
        emit tickChanged();
    }
}

void PlayMode::stop()
{
    if (m_phase != Phase::Stopped) {
        enter(Phase::Stopped);
    }
}

void PlayMode::forget()
{
    if (m_timeline) {
        m_orphanedWalk = lastWalk();
        m_speed = 1;
        replaceTimeline(nullptr);
    }
}

void PlayMode::freeze()
{
    if (m_game) {
        m_game->setSpeed(0);
    }
}

void PlayMode::setSpeed(double speed)
{
    m_speed = speed;
    if (m_game) {
        m_game->setSpeed(speed);
    }
    emit phaseChanged();
}

Walk PlayMode::lastWalk() const
{
    if (!m_timeline) {
        return *m_orphanedWalk;
    }
    const Document& document = m_workspace.document;
    return recordOn(document.map(), document.world(), withPlayOf(*m_timeline, m_opened),
                    document.path().filename().string())
        .value();
}

void PlayMode::replaceTimeline(std::unique_ptr<Timeline> timeline)
{
    stop();
    emit timelineAboutToReset();
    m_timeline = std::move(timeline);
    m_opened = {};
    m_formerPath.clear();
    m_parting.reset();
    emit timelineReset();
    emit phaseChanged();
    emit m_workspace.walkNoticed({});
}

void PlayMode::run(Phase phase)
{
    if (!canPlay()) {
        return;
    }
    m_game.reset();
    enter(phase);
    const Result<PlaySettings> settings = loadUsualSettings();
    if (!settings) {
        emit m_workspace.message(
            tr("The default settings are in use. %1").arg(QString::fromStdString(settings.error().text())));
    }
    m_view.takeKeyboard();
    const Document& document = m_workspace.document;
    m_game = std::make_unique<Game>(*m_view.scene(), document.map(), document.world(),
                                    Game::Options{.escapeLabel = tr("back"),
                                                  .settings = settings.value_or(PlaySettings()),
                                                  .timeline = m_timeline.get(),
                                                  .watches = phase == Phase::Watching,
                                                  .otherKeys = m_workspace.keysInPlay,
                                                  .mixer = Mixer::speakers()});
    m_game->setSpeed(m_speed);
    Game* const game = m_game.get();
    connect(game, &Game::ticked, this, &PlayMode::checkForPause);
    if (phase == Phase::Playing) {
        connect(game, &Game::ticked, this, &PlayMode::played);
    }
    connect(game, &Game::frameShown, this, [this, marked = std::int64_t{-markingTicks}]() mutable {
        if (m_timeline->tick() >= marked + markingTicks) {
            marked = m_timeline->tick();
            emit tickChanged();
        }
    });
    // Queued, because each may destroy the sender.
    connect(game, &Game::escapePressed, this, &PlayMode::stop, Qt::QueuedConnection);
    connect(game, &Game::replayFinished, this, &PlayMode::pause, Qt::QueuedConnection);
    connect(game, &Game::unboundKeyPressed, this, &PlayMode::unboundKeyPressed, Qt::QueuedConnection);
}

void PlayMode::enter(Phase phase)
{
    const bool runs = phase == Phase::Playing || phase == Phase::Watching;
    m_game.reset();
    if (m_workspace.isPlaying()) {
        m_lastState = m_timeline->simulation().state();
    }
    m_phase = phase;
    if (runs != m_workspace.isPlaying()) {
        m_workspace.setPlaying(runs);
    }
    emit phaseChanged();
    emit tickChanged();
}

void PlayMode::checkForPause()
{
    const auto firstTick = [](const Encounter& each) { return each.first.tick; };
    if (m_pausesAt &&
        std::ranges::any_of(std::ranges::equal_range(m_timeline->encounters(), m_timeline->tick(), {}, firstTick),
                            m_pausesAt)) {
        freeze();
        QMetaObject::invokeMethod(this, &PlayMode::pause, Qt::QueuedConnection);
    }
}

} // namespace brushwalk
