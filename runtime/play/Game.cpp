#include "runtime/play/Game.h"

#include "runtime/map/Text.h"
#include "runtime/sim/Camera.h"
#include "runtime/sim/Start.h"
#include "runtime/sim/Usable.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr int frameMilliseconds = 4;
constexpr std::int64_t noticeTicks = std::int64_t{5} * ticksPerSecond;
constexpr Color avatarColor{240, 148, 56};

} // namespace

Game::Game(SceneView& view, const Map& map, const CollisionWorld& world, Options options)
    : m_view(view), m_map(map), m_simulation(map, world, options.start), m_previous(m_simulation.state()),
      m_replay(std::move(options.walk)), m_recording{.start = options.start},
      m_escapeLabel(std::move(options.escapeLabel)), m_controls(view.window(), !m_replay, std::move(options.settings))
{
    announce(QString::fromStdString(noticeAboutStart(m_previous).value_or("")));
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
    m_view.setPoses(m_map, {});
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
        const Input input = m_controls.take(m_simulation.player());
        m_simulation.step(input);
        m_recording.append(input);
    }
    for (const Event& event : m_simulation.events()) {
        const QString text = QString::fromStdString(describe(event, m_simulation.machinery()));
        const double seconds = static_cast<double>(m_simulation.state().activity.tick) * secondsPerTick;
        if (event.kind != Event::Kind::Teleport) {
            announce(event.kind == Event::Kind::Goal
                         ? tr("%1  ·  %2 s").arg(text, QString::fromStdString(readable(seconds, 1)))
                         : text);
        }
    }
    emit ticked();
}

void Game::announce(QString text)
{
    if (!text.isEmpty()) {
        text[0] = text[0].toUpper();
    }
    // Quake's messages break their own lines.
    m_announcement = text.replace("\\n", " ").simplified();
    m_announcedTick = m_simulation.state().tick;
}

void Game::show(double fraction)
{
    const State& state = m_simulation.state();
    const Player& player = m_simulation.player();
    const Body body = m_simulation.body();
    // A teleport or a return to the start must not be drawn as a flight.
    const double back = std::ranges::any_of(m_simulation.events(), &Event::isLeap) ? 0 : 1 - fraction;
    const Frame frame = frameBetween(body, m_previous, state, back);
    const double fieldOfView = m_controls.settings().fieldOfView.value_or(player.fieldOfView);
    const QWindow& window = *m_view.window();
    const double aspect = static_cast<double>(window.width()) / std::max(window.height(), 1);
    m_view.setCamera(frame.camera, frame.view, fieldOfView, std::max(nearPlaneFor(fieldOfView, aspect), frame.cutAway));
    m_view.setPoses(m_map, state.activity.poses(m_simulation.machinery(), m_previous.activity, back));

    Overlay avatar;
    if (state.cameraMode != CameraMode::First &&
        !body.box().moved(frame.position).grown(body.box().size().x / 2).contains(frame.camera)) {
        avatar.addAvatar(player.body, frame.position, body.box(), frame.body, avatarColor);
    }
    m_view.setOverlay("avatar", avatar);

    if (std::exchange(m_hudTick, state.tick) == state.tick) {
        return;
    }
    if (const Hud current = hud(); current != m_shownHud) {
        m_shownHud = current;
        m_view.setHud(current.paint(window.devicePixelRatio()));
    }
}

Hud Game::hud() const
{
    const State& state = m_simulation.state();
    Hud words{.status = statusText(state), .notice = notice()};
    if (m_replay) {
        words.keys = tr("Replay, tick %1  ·  Esc %2").arg(state.tick).arg(m_escapeLabel);
    } else {
        const Bindings& bindings = m_controls.settings().bindings;
        words.bodyKeys = bodyKeysText(bindings, m_simulation.player());
        words.keys = tr("Esc %1  ·  %2  ·  %3")
                         .arg(m_escapeLabel, commonKeysText(bindings),
                              m_controls.pointerCaptured() ? tr("Tab free mouse") : tr("Click to look"));
    }
    return words;
}

QString Game::notice() const
{
    const State& state = m_simulation.state();
    const Bindings& bindings = m_controls.settings().bindings;
    if (state.trapped) {
        return tr("Inside a solid, with no free space nearby. %1 flies out").arg(bindings.hintFor(Command::NoClip));
    }
    if (!m_announcement.isEmpty() && state.tick < m_announcedTick + noticeTicks) {
        return m_announcement;
    }
    if (m_replay) {
        return {};
    }
    if (state.motion == Motion::Falling && !m_simulation.hasAnythingBelow()) {
        return tr("There is nothing below. %1 returns to the start").arg(bindings.hintFor(Command::Reset));
    }
    // A door that is about to open by itself needs no hint.
    if (const Part* part = usablePart(m_simulation.machinery(), m_simulation.body(), state);
        part != nullptr && (!part->zone || part->dormant)) {
        return tr("%1 uses %2 %3")
            .arg(bindings.hintFor(Command::Use), QString::fromStdString(m_map.entity(part->id)->className))
            .arg(part->id);
    }
    return {};
}

} // namespace brushwalk
