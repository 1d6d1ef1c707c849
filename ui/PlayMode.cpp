#include "ui/PlayMode.h"

#include "editor/analysis/Wiring.h"
#include "editor/tools/Marks.h"
#include "editor/tools/PartMarks.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

/// Repainting the 2D views on every tick would take frames from the game.
constexpr int markingTicks = 3;

} // namespace

PlayMode::PlayMode(Workspace& workspace, PerspectiveView& view, ImpactModel& impacts)
    : m_workspace(workspace), m_view(view), m_impacts(impacts)
{
}

void PlayMode::playFromSpawn()
{
    const Entity* const selected = onlySelectedSpawn(m_workspace.document);
    const Result<Placement> spawn =
        selected != nullptr ? placementAt(*selected) : findSpawn(m_workspace.document.map());
    if (spawn) {
        start({.start = *spawn});
    } else {
        playFromCamera();
        emit m_workspace.message(tr("This map has no spawn, so play starts from the camera"));
    }
}

void PlayMode::playFromCamera()
{
    const CameraPose& camera = m_view.pose();
    start({.start = {camera.position - worldUp * m_workspace.document.map().player().eyeHeight, camera.yaw,
                     camera.pitch}});
}

Result<void> PlayMode::replay(const Walk& walk)
{
    const Result<Placement> placement = walk.startIn(m_workspace.document.map());
    if (!placement) {
        return std::unexpected(placement.error());
    }
    start({*placement, walk});
    return {};
}

void PlayMode::start(Game::Options options)
{
    if (m_game || m_view.scene() == nullptr) {
        return;
    }
    m_impacts.clear();
    m_workspace.setPlaying(true);
    const Result<PlaySettings> settings = loadUsualSettings();
    options.settings = settings.value_or(PlaySettings());
    if (!settings) {
        emit m_workspace.message(
            tr("The default settings are in use. %1").arg(QString::fromStdString(settings.error().text())));
    }
    if (const std::vector<std::string> faults = wiringFaults(m_workspace.document.map()); !faults.empty()) {
        emit m_workspace.message(tr("Note: %1").arg(QString::fromStdString(joined(faults, "; "))));
    }
    m_view.takeKeyboard();
    options.escapeLabel = tr("back");
    const Document& document = m_workspace.document;
    m_game = std::make_unique<Game>(*m_view.scene(), document.map(), document.world(), std::move(options));
    connect(m_game.get(), &Game::ticked, this, [this] {
        for (const Impact& impact : m_game->simulation().impacts()) {
            m_impacts.add(impact, m_game->simulation().body());
        }
    });
    connect(m_game.get(), &Game::frameShown, this, [this, marked = std::int64_t{-markingTicks}]() mutable {
        if (const std::int64_t tick = m_game->simulation().state().tick; tick >= marked + markingTicks) {
            marked = tick;
            markPlayer();
        }
    });
    // Queued, because stopping destroys the sender.
    connect(m_game.get(), &Game::escapePressed, this, &PlayMode::stop, Qt::QueuedConnection);
    connect(m_game.get(), &Game::replayFinished, this, &PlayMode::stop, Qt::QueuedConnection);
}

void PlayMode::stop()
{
    if (!m_game) {
        return;
    }
    m_lastWalk = m_game->recording();
    m_lastState = m_game->simulation().state();
    const std::vector<Problem> failures = m_game->replay() != nullptr && m_game->replay()->finished()
                                              ? m_game->replay()->failures()
                                              : std::vector<Problem>();
    m_game.reset();
    m_workspace.setOverlay("player", {}, Workspace::Shown::InFlatViews);
    m_workspace.setPlaying(false);
    if (!failures.empty()) {
        emit m_workspace.message(QString::fromStdString(failures.front().text()));
    }
}

void PlayMode::markPlayer()
{
    const State& state = m_game->simulation().state();
    const Bounds box = m_game->simulation().body().box().moved(state.position);
    const Overlay::Stroke stroke{handleColor, 3};
    Overlay overlay;
    overlay.addEdges(box, stroke);
    overlay.addArrow(box.center(), box.center() + state.look().forward * 128.0, stroke);
    for (const PosedEntity& posed : m_game->simulation().poses()) {
        if (!posed.absent) {
            addGhost(overlay, m_workspace.document.map(), posed, {{110, 225, 255}});
        }
    }
    m_workspace.setOverlay("player", std::move(overlay), Workspace::Shown::InFlatViews);
}

} // namespace brushwalk
