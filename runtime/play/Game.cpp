#include "runtime/play/Game.h"

#include "runtime/base/Report.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Text.h"
#include "runtime/parts/games/StockKeys.h"
#include "runtime/play/HudWrapping.h"
#include "runtime/play/PlayerHud.h"
#include "runtime/sim/Camera.h"
#include "runtime/sim/Narration.h"
#include "runtime/sim/Start.h"
#include "runtime/sim/Usable.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr int frameMilliseconds = 4;
constexpr std::int64_t noticeTicks = std::int64_t{5} * ticksPerSecond;
constexpr double fadeSeconds = 0.45;
constexpr Color avatarColor{240, 148, 56};

Overlay monsterFigures(const Simulation& simulation)
{
    constexpr Color monsterColor{214, 58, 58};
    Overlay figures;
    for (const Part& part : simulation.entityGraph().parts()) {
        if (part.kind == Part::Kind::Monster && !simulation.state().activity.poseOf(part).absent) {
            figures.addFigure(part.drawn.grown(Vec3{-6, 0, -6}),
                              StockKeys(genericGame(), *simulation.map().entity(part.id)).yaw(), monsterColor);
        }
    }
    return figures;
}

} // namespace

Game::Game(SceneView& view, const Map& map, const CollisionWorld& world, Options options)
    : m_view(view), m_map(map),
      m_ownTimeline(options.timeline == nullptr ? std::make_unique<Timeline>(map, world, options.start) : nullptr),
      m_timeline(options.timeline != nullptr ? *options.timeline : *m_ownTimeline), m_previous(simulation().state()),
      m_watches(options.watches), m_style(options.style), m_mixer(options.mixer),
      m_escapeLabel(std::move(options.escapeLabel)), m_otherKeys(std::move(options.otherKeys)),
      m_controls(view.window(), !options.walk && !m_watches)
{
    setSettings(options.settings);
    if (m_mixer != nullptr) {
        m_soundscape.emplace(*m_mixer, simulation());
    }
    if (!hasClassicLight(map) && isLit(map)) {
        m_contactShadows.emplace(map);
    }
    if (options.walk) {
        m_replay.emplace(std::move(*options.walk), map);
    }
    if (m_previous.tick == 0 && m_style != Style::Player) {
        announce(QString::fromStdString(noticeAboutStart(m_previous).value_or("")));
    }
    connect(&m_controls, &Controls::escapePressed, this, &Game::escapePressed);
    connect(&m_controls, &Controls::unboundKeyPressed, this, &Game::unboundKeyPressed);
    connect(&m_controls, &Controls::unboundKeyPressed, this, [this](QKeyCombination keys) {
        if (keys.key() == Qt::Key_F3 && m_style != Style::Player) {
            m_view.setStatisticsShown(m_view.shownStatistics().isEmpty());
        }
    });
    connect(&m_timer, &QTimer::timeout, this, [this] {
        const double seconds = static_cast<double>(m_sinceFrame.nsecsElapsed()) * 1e-9;
        m_sinceFrame.restart();
        runFrame(seconds);
    });
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.start(frameMilliseconds);
    m_sinceFrame.start();
    view.setMode(SceneView::Mode::Play);
    show(1);
}

Game::~Game()
{
    m_view.hideAvatar();
    m_view.setOverlay("monsters", {});
    m_view.setContentsAtEye(0);
    m_view.setDarkness(0);
    m_view.setPoses(m_map, {});
    m_view.setSwitchedLights({});
    m_view.setContactShadows({});
    m_view.setHud({});
    m_view.setMode(SceneView::Mode::Edit);
}

void Game::skipToEnd()
{
    m_soundscape.reset();
    while (m_replay && !m_replay->finished()) {
        tick();
    }
}

bool Game::isOver() const
{
    return m_replay ? m_replay->finished() : m_watches && m_timeline.tick() == m_timeline.length();
}

void Game::runFrame(double seconds)
{
    if (m_speed > 0) {
        fade(seconds);
    }
    for (int due = m_clock.ticksDueAfter(seconds * m_speed); due > 0 && m_speed > 0 && !isOver() && !m_isFadingOut;
         --due) {
        tick();
    }
    for (const Problem& damage : m_mixer != nullptr ? m_mixer->update() : std::vector<Problem>()) {
        reportWarnings(std::array{damage});
        if (m_style != Style::Player) {
            announce(tr("Sound %1").arg(QString::fromStdString(damage.text())));
        }
    }
    // A game that stands still may be captured out of sight.
    if (isOver() || m_speed == 0 || m_isFadingOut) {
        show(1);
    } else if (m_view.isOnScreen()) {
        show(m_clock.fraction());
    }
    emit frameShown();
    if (isOver() && m_speed > 0) {
        m_timer.stop();
        emit replayFinished();
    }
}

void Game::fade(double seconds)
{
    // A stall, such as loading a level, must not swallow the fade.
    const double step = std::min(seconds, 0.1) / fadeSeconds;
    m_darkness = std::clamp(m_darkness + (m_isFadingOut ? step : -step), 0.0, 1.0);
    if (m_isFadingOut && m_darkness == 1) {
        m_isFadingOut = false;
        m_controls.take(simulation().player());
        emit fadedOut();
    }
}

void Game::setSuspended(bool suspended)
{
    m_isSuspended = suspended;
    m_controls.setEnabled(!suspended);
    m_shownHud.reset();
    setSpeed(suspended ? 0 : 1);
}

void Game::setSettings(const PlaySettings& settings)
{
    PlaySettings usable = settings;
    for (const CommandInfo& info : commands()) {
        if (m_style == Style::Player && !isForPlayers(info.command, m_map.player())) {
            usable.bindings.set(info.command, {});
        }
    }
    m_controls.setSettings(usable);
    if (m_mixer != nullptr) {
        m_mixer->setVolumes(settings.soundVolume, settings.musicVolume);
    }
}

void Game::setSpeed(double speed)
{
    // The mouse must not turn the player by all that it moved while the game stood still.
    if (std::exchange(m_speed, speed) == 0) {
        m_controls.take(simulation().player());
    }
    if (speed == 0 && m_soundscape) {
        m_soundscape->hush();
    }
    m_hudTick = -1;
}

void Game::setPrompt(const QString& text)
{
    m_prompt = text;
    m_hudTick = -1;
}

void Game::tick()
{
    m_previous = simulation().state();
    const bool isMeasured = !m_view.shownStatistics().isEmpty() && m_view.isOnScreen();
    m_timeline.setCountsSweeps(isMeasured);
    QElapsedTimer clock;
    clock.start();
    if (m_replay) {
        m_timeline.play(*m_replay);
    } else if (m_watches) {
        m_timeline.seek(m_timeline.tick() + 1);
    } else {
        m_timeline.play(m_controls.take(m_map.player()));
    }
    if (isMeasured) {
        m_view.noteTick(static_cast<double>(clock.nsecsElapsed()) * 1e-9, m_timeline.sweepCount());
        m_timeline.setCountsSweeps(false);
    }
    if (m_soundscape) {
        m_soundscape->hear(simulation(), m_previous);
    }
    for (const Event& event : simulation().events()) {
        announceEvent(event);
        m_isFadingOut = m_isFadingOut || (event.isDeath() && m_style != Style::Workbench && !m_replay);
    }
    emit ticked();
}

void Game::announceEvent(const Event& event)
{
    const QString text = QString::fromStdString(describe(event, simulation()));
    if (event.kind == Event::Kind::Goal && m_style != Style::Workbench) {
        const Part* const goal = simulation().entityGraph().partOf(event.entity);
        announce(goal->message.empty() && !goal->isExit ? text : QString::fromStdString(goal->message));
    } else if (event.kind == Event::Kind::Goal) {
        const double seconds = static_cast<double>(simulation().state().activity.tick) * secondsPerTick;
        announce(tr("%1  ·  %2 s").arg(text, QString::fromStdString(readable(seconds, 1))));
    } else if (event.kind != Event::Kind::Teleport) {
        announce(event.isDeath() && m_style == Style::Player ? QString() : text);
    }
}

void Game::announce(QString text)
{
    if (!text.isEmpty()) {
        text[0] = text[0].toUpper();
    }
    // Imported messages contain their own line breaks.
    m_announcement = text.replace("\\n", " ").simplified();
    m_announcedTick = simulation().state().tick;
}

void Game::show(double fraction)
{
    // The simulation has respawned the player already, while the view of the death still fades.
    const bool isDying = m_isFadingOut && std::ranges::any_of(simulation().events(), &Event::isDeath);
    const State& state = isDying ? m_previous : simulation().state();
    const Player& player = simulation().player();
    const Body body = simulation().body();
    // A teleport or a respawn must not be interpolated.
    const double back = std::ranges::any_of(simulation().events(), &Event::movesPlayer) ? 0 : 1 - fraction;
    const Frame frame = frameBetween(body, m_previous, state, back);
    const double fieldOfView = m_controls.settings().fieldOfView.value_or(player.fieldOfView);
    const QWindow& window = *m_view.window();
    const double aspect = static_cast<double>(window.width()) / std::max(window.height(), 1);
    m_view.setCamera(frame.camera, frame.view, fieldOfView, std::max(nearPlaneFor(fieldOfView, aspect), frame.cutAway));
    const std::vector<PosedEntity> poses = state.activity.poses(simulation().entityGraph(), m_previous.activity, back);
    m_view.setPoses(m_map, poses);
    m_view.setSwitchedLights(m_timeline.switchedLights());

    m_view.setTime((static_cast<double>(state.tick) - back) * secondsPerTick);
    m_view.setContentsAtEye(body.world().contentsAt(frame.camera));
    if (!m_isSuspended) {
        m_view.setDarkness(m_darkness);
    }
    std::optional<Bounds> avatar;
    if (state.cameraMode != CameraMode::First &&
        !body.box().moved(frame.position).grown(body.box().size().x / 2).contains(frame.camera)) {
        m_view.showAvatar(player.body, frame.position, body.box(), frame.body, avatarColor);
        avatar = body.box().moved(frame.position);
    } else {
        m_view.hideAvatar();
    }
    if (m_contactShadows) {
        m_view.setContactShadows(
            m_view.isLit() ? m_contactShadows->meshAround(frame.camera, body.world(), poses, avatar) : Mesh());
    }

    if (std::exchange(m_hudTick, state.tick) != state.tick) {
        showHud();
    }
}

void Game::showHud()
{
    if (Overlay monsters = monsterFigures(simulation()); monsters != m_shownMonsters) {
        m_shownMonsters = std::move(monsters);
        m_view.setOverlay("monsters", m_shownMonsters);
    }
    const QWindow& window = *m_view.window();
    if (const Hud current = hud(); !m_isSuspended && (current != m_shownHud || window.width() != m_hudWidth)) {
        m_shownHud = current;
        m_hudWidth = window.width();
        m_view.setHud(m_style == Style::Workbench
                          ? wrappedTo(current, window.width()).paint(window.devicePixelRatio(), window.width())
                          : paintPlayerHud(current, window.size(), window.devicePixelRatio()));
    }
}

Hud Game::hud() const
{
    const State& state = simulation().state();
    if (m_style == Style::Player) {
        return {.notice = playersNotice(), .items = heldItems(simulation())};
    }
    Hud words{.status = statusText(state), .notice = notice(), .items = heldItems(simulation())};
    if (m_speed != 1 && m_speed != 0) {
        words.status += tr("  ·  time × %1").arg(m_speed);
    }
    const QString ownKeys = m_escapeLabel + (m_otherKeys.isEmpty() ? "" : "  ·  " + m_otherKeys);
    if (m_replay || m_watches) {
        words.keys = tr("Replay, tick %1  ·  Esc %2").arg(state.tick).arg(ownKeys);
    } else {
        const Bindings& bindings = m_controls.settings().bindings;
        const QString freeMouse = PointerLock::isPossible() ? tr("Click to look") : tr("Drag to look");
        words.bodyKeys = bodyKeysText(bindings, simulation().player(), m_controls.layout());
        words.keys = tr("Esc %1  ·  %2  ·  %3")
                         .arg(ownKeys, commonKeysText(bindings, m_controls.layout()),
                              m_controls.pointerCaptured() ? tr("Tab free mouse") : freeMouse);
    }
    return words;
}

QString Game::notice() const
{
    const State& state = simulation().state();
    const auto keyFor = [this](Command command) {
        return m_controls.settings().bindings.hintFor(command, m_controls.layout());
    };
    if (!m_prompt.isEmpty()) {
        return m_prompt;
    }
    if (state.trapped) {
        return tr("Inside a solid, with no free space nearby. %1 flies out").arg(keyFor(Command::NoClip));
    }
    if (!m_announcement.isEmpty() && state.tick < m_announcedTick + noticeTicks) {
        return m_announcement;
    }
    if (m_replay || m_watches) {
        return {};
    }
    if (state.motion == Motion::Falling && !simulation().hasAnythingBelow()) {
        return tr("There is nothing below. %1 returns to the start").arg(keyFor(Command::Reset));
    }
    if (const Part* part = partToUse()) {
        return (part->kind == Part::Kind::Monster ? tr("%1 defeats %2 %3") : tr("%1 uses %2 %3"))
            .arg(keyFor(Command::Use), QString::fromStdString(simulation().map().entity(part->id)->className))
            .arg(part->id);
    }
    return PointerLock::isPossible() || state.tick > 3 * noticeTicks ? QString() : PointerLock::advice();
}

QString Game::playersNotice() const
{
    const State& state = simulation().state();
    if (state.trapped) {
        return tr("You are stuck. Esc opens the menu");
    }
    if (!m_announcement.isEmpty() && state.tick < m_announcedTick + noticeTicks) {
        return m_announcement;
    }
    const Part* const part = m_replay ? nullptr : partToUse();
    if (part == nullptr) {
        return {};
    }
    return (part->kind == Part::Kind::Monster ? tr("Press %1 to fight") : tr("Press %1 to use"))
        .arg(m_controls.settings().bindings.hintFor(Command::Use, m_controls.layout()));
}

const Part* Game::partToUse() const
{
    const Part* const part = usablePart(simulation().entityGraph(), simulation().body(), simulation().state());
    // A door that is about to open by itself needs no hint.
    return part != nullptr && (!part->zone || part->dormant) ? part : nullptr;
}

} // namespace brushwalk
