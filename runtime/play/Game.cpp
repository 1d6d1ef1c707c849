#include "runtime/play/Game.h"

#include "runtime/sim/Start.h"

#include <cmath>

namespace brushwalk {
namespace {

constexpr int frameMilliseconds = 4;
constexpr std::int64_t noticeTicks = std::int64_t{5} * ticksPerSecond;
constexpr Color avatarColor{240, 148, 56};
/// A move this long in one tick is a return to the start, which must not be drawn as a flight.
constexpr double jumpCutDistance = 256;

/// The follow camera looks down at the player's head, on top of the player's own pitch.
double followTilt(const Player& player, const State& state)
{
    if (state.cameraMode != CameraMode::Follow) {
        return 0;
    }
    return -std::atan2(player.followOffset.y - player.eyeHeight, std::abs(player.followOffset.z)) * degreesPerRadian;
}

} // namespace

Game::Game(SceneView& view, const Map& map, const CollisionWorld& world, Options options)
    : m_view(view), m_simulation(map, world, options.start), m_previous(m_simulation.state()),
      m_replay(std::move(options.walk)), m_recording{.start = options.start},
      m_escapeLabel(std::move(options.escapeLabel)),
      m_startNotice(QString::fromStdString(noticeAboutStart(m_previous).value_or(""))),
      m_controls(view.window(), !m_replay)
{
    if (!m_startNotice.isEmpty()) {
        m_startNotice[0] = m_startNotice[0].toUpper();
    }
    connect(&m_controls, &Controls::escapePressed, this, &Game::escapePressed);
    connect(&m_timer, &QTimer::timeout, this, &Game::runFrame);
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.start(frameMilliseconds);
    m_sinceFrame.start();
    view.setMode(SceneView::Mode::Play);
    show(1);
}

Game::~Game()
{
    m_view.setOverlay("avatar", {});
    m_view.setHud({});
    m_view.setMode(SceneView::Mode::Edit);
}

void Game::skipToEnd()
{
    while (m_replay && !m_replay->finished()) {
        tick();
    }
}

void Game::runFrame()
{
    const double seconds = static_cast<double>(m_sinceFrame.nsecsElapsed()) * 1e-9;
    m_sinceFrame.restart();
    const auto over = [&] { return m_replay && m_replay->finished(); };
    for (int due = m_clock.ticksDueAfter(seconds); due > 0 && !over(); --due) {
        tick();
    }
    show(over() ? 1 : m_clock.fraction());
    emit frameShown();
    if (over()) {
        m_timer.stop();
        emit replayFinished();
    }
}

void Game::tick()
{
    m_previous = m_simulation.state();
    if (m_replay) {
        m_recording.append(m_replay->advance(m_simulation));
    } else {
        const Input input = m_controls.take(m_simulation.player().mouseSensitivity);
        m_simulation.step(input);
        m_recording.append(input);
    }
    emit ticked();
}

void Game::show(double fraction)
{
    const State& state = m_simulation.state();
    const Player& player = m_simulation.player();
    const bool cut = state.cameraMode != m_previous.cameraMode ||
                     glm::length(state.position - m_previous.position) > jumpCutDistance;
    const double back = cut ? 0 : 1 - fraction;
    const Vec3 camera = state.camera + (m_previous.camera - state.camera) * back;
    const double yaw = state.yaw + wrapDegrees(m_previous.yaw - state.yaw) * back;
    const double pitch = state.pitch + (m_previous.pitch - state.pitch) * back;
    m_view.setCamera({camera, yaw, std::clamp(pitch + followTilt(player, state), -90.0, 90.0), player.fieldOfView});

    Overlay avatar;
    const Bounds box = player.box().moved(state.position + (m_previous.position - state.position) * back);
    if (state.cameraMode == CameraMode::Follow && !box.grown(box.size().x / 2).contains(camera)) {
        avatar.addFigure(box, yaw, avatarColor);
    }
    m_view.setOverlay("avatar", avatar);

    if (const Hud current = hud(); current != m_shownHud) {
        m_shownHud = current;
        m_view.setHud(current.paint(m_view.window()->devicePixelRatio()));
    }
}

Hud Game::hud() const
{
    const State& state = m_simulation.state();
    Hud words;
    words.status = tr("%1  ·  %2 units/s")
                       .arg(QString::fromUtf8(nameOf(state.motion)))
                       .arg(std::lround(glm::length(state.velocity)));
    if (m_replay) {
        words.keys = tr("Replay, tick %1  ·  Esc %2").arg(state.tick).arg(m_escapeLabel);
    } else {
        words.keys = tr("Esc %2  ·  WASD move  ·  Shift run  ·  Space jump  ·  V camera  ·  R restart  ·  %1")
                         .arg(m_controls.pointerCaptured() ? tr("Tab free mouse") : tr("Click to look"), m_escapeLabel);
    }
    if (state.trapped) {
        words.notice = tr("Inside a solid, with no free space nearby");
    } else if (state.velocity.y < 0 && !m_replay && !m_simulation.hasAnythingBelow()) {
        words.notice = tr("There is nothing below. R returns to the start");
    } else if (state.tick < noticeTicks) {
        words.notice = m_startNotice;
    }
    return words;
}

} // namespace brushwalk
