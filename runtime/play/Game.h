#pragma once

#include "runtime/play/Controls.h"
#include "runtime/play/Hud.h"
#include "runtime/play/TickClock.h"
#include "runtime/render/SceneView.h"
#include "runtime/sim/Replay.h"

#include <QElapsedTimer>
#include <QTimer>

namespace brushwalk {

/// One game in progress in a view, in the editor or in the runtime. It only reads the map, and records every input.
/// The view, the map and the world must outlive it.
class Game : public QObject {
    Q_OBJECT

public:
    struct Options {
        Placement start;
        /// Plays this in place of the keyboard and mouse.
        std::optional<Walk> walk;
        /// What Esc does, for the HUD.
        QString escapeLabel;
        PlaySettings settings;
    };

    Game(SceneView& view, const Map& map, const CollisionWorld& world, Options options);
    ~Game() override;

    const Simulation& simulation() const { return m_simulation; }
    const Walk& recording() const { return m_recording; }
    /// Null while the user plays.
    const Replay* replay() const { return m_replay ? &*m_replay : nullptr; }

    /// Plays the rest of the replay at once.
    void skipToEnd();

signals:
    /// After each tick, while `simulation` holds it.
    void ticked();
    /// After the ticks of each frame.
    void frameShown();
    void replayFinished();
    void escapePressed();

private:
    void runFrame();
    void tick();
    void show(double fraction);
    void announce(QString text);
    Hud hud() const;
    QString notice() const;

    SceneView& m_view;
    const Map& m_map;
    Simulation m_simulation;
    State m_previous;
    std::optional<Replay> m_replay;
    Walk m_recording;
    QString m_escapeLabel;
    QString m_announcement;
    std::int64_t m_announcedTick = 0;
    Controls m_controls;
    TickClock m_clock;
    QElapsedTimer m_sinceFrame;
    QTimer m_timer;
    Hud m_shownHud;
    std::int64_t m_hudTick = -1;
};

} // namespace brushwalk
