#pragma once

#include "runtime/audio/Soundscape.h"
#include "runtime/play/Controls.h"
#include "runtime/play/Hud.h"
#include "runtime/play/TickClock.h"
#include "runtime/render/SceneView.h"
#include "runtime/review/Timeline.h"
#include "runtime/scene/ContactShadows.h"

#include <QElapsedTimer>
#include <QTimer>

namespace brushwalk {

/// One game in progress in a view, in the editor or in the runtime. It only reads the map, and records every input.
/// The view, the map and the world must outlive it.
class Game : public QObject {
    Q_OBJECT

public:
    enum class Style : std::uint8_t {
        /// For a designer who plays a map: the keys, the readouts and the cause of each death.
        Workbench,
        /// A player's HUD and fades, with the keys, the readouts and no-clip besides.
        Tester,
        Player,
    };
    struct Options {
        Placement start;
        /// Plays this in place of the keyboard and mouse.
        std::optional<Walk> walk;
        /// What Esc does, for the HUD.
        QString escapeLabel;
        PlaySettings settings;
        /// When set, play continues from this timeline's present tick in place of `start`. It must outlive the game.
        Timeline* timeline = nullptr;
        /// Shows the ticks that the timeline holds already, in place of playing new ones.
        bool watches = false;
        /// The program's own keys, for the HUD.
        QString otherKeys;
        /// Null for silence. It must outlive the game.
        Mixer* mixer = nullptr;
        Style style = Style::Workbench;
    };

    Game(SceneView& view, const Map& map, const CollisionWorld& world, Options options);
    ~Game() override;

    const Timeline& timeline() const { return m_timeline; }
    const Simulation& simulation() const { return m_timeline.simulation(); }
    const Walk& recording() const { return m_timeline.walk(); }
    /// Null while the user plays.
    const Replay* replay() const { return m_replay ? &*m_replay : nullptr; }

    /// Plays the rest of the replay at once.
    void skipToEnd();
    /// Plays the ticks that fall due in so much time, and shows a frame. The game's own timer calls it.
    void runFrame(double seconds);
    /// Game time for each unit of real time; 0 holds the game still. It does not affect what the ticks do.
    void setSpeed(double speed);

    double speed() const { return m_speed; }
    /// Holds the game still, and leaves the window's input, its HUD and its fade to a menu.
    void setSuspended(bool suspended);
    void setSettings(const PlaySettings& settings);
    /// Null without a mixer.
    const Soundscape* soundscape() const { return m_soundscape ? &*m_soundscape : nullptr; }

    /// Plays no tick until the view is black, and then emits `fadedOut`. The view fades in again as play goes on.
    void fadeOut() { m_isFadingOut = true; }
    /// Makes the view black, to fade in as play goes on.
    void fadeIn() { m_darkness = 1; }

    /// Shows a line for a few seconds of game time.
    void announce(QString text);
    /// Shows a line in place of any notice, until it is emptied.
    void setPrompt(const QString& text);

signals:
    /// After each tick, while `simulation` holds it.
    void ticked();
    /// After the ticks of each frame.
    void frameShown();
    /// The replay has ended, or watching has reached the timeline's last tick.
    void replayFinished();
    void fadedOut();
    void escapePressed();
    void unboundKeyPressed(QKeyCombination keys);

private:
    bool isOver() const;
    void tick();
    void fade(double seconds);
    void announceEvent(const Event& event);
    void show(double fraction);
    void showHud();
    Hud hud() const;
    QString notice() const;
    QString playersNotice() const;
    const Part* partToUse() const;

    SceneView& m_view;
    const Map& m_map;
    std::unique_ptr<Timeline> m_ownTimeline;
    Timeline& m_timeline;
    State m_previous;
    std::optional<Replay> m_replay;
    bool m_watches;
    Style m_style;
    Mixer* m_mixer;
    std::optional<Soundscape> m_soundscape;
    double m_speed = 1;
    bool m_isSuspended = false;
    bool m_isFadingOut = false;
    double m_darkness = 0;
    QString m_escapeLabel;
    QString m_otherKeys;
    QString m_prompt;
    QString m_announcement;
    std::int64_t m_announcedTick = 0;
    Controls m_controls;
    TickClock m_clock;
    QElapsedTimer m_sinceFrame;
    QTimer m_timer;
    std::optional<Hud> m_shownHud;
    int m_hudWidth = 0;
    Overlay m_shownMonsters;
    /// Empty for a map that is unlit, or has classic light.
    std::optional<ContactShadows> m_contactShadows;
    std::int64_t m_hudTick = -1;
};

} // namespace brushwalk
