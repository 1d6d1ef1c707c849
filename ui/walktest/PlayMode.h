#pragma once

#include "runtime/play/Game.h"
#include "ui/views/PerspectiveView.h"

namespace brushwalk {

/// Runs the runtime's own Game in the 3D view, on the document as it is, and keeps the timeline of the latest play.
/// There is a Game only while time runs: a paused play is a timeline, and the editor works as usual around it.
class PlayMode : public QObject {
    Q_OBJECT

public:
    enum class Phase : std::uint8_t { Stopped, Paused, Playing, Watching };

    PlayMode(Workspace& workspace, PerspectiveView& view);

    /// From the selected spawn, else the first, else the camera.
    void playFromSpawn();
    /// As the game does, whatever is selected.
    void playFromStart();
    void playFromCamera();
    /// Puts the whole walk on the timeline, paused at its end, and gives notice of what went wrong with it.
    Result<void> open(const Walk& walk);
    /// Opens the walk and watches it from this tick.
    Result<void> replay(const Walk& walk, std::int64_t from = 0);
    /// Plays the timeline's inputs on the map as it is now, and pauses where the new path leaves the old.
    void runAgain();

    void pause();
    /// Watches on from an earlier tick; from the last, the user plays on.
    void resume();
    /// The user plays on from the present tick, and the ticks after it are dropped.
    void takeOver();
    /// Pauses at this tick.
    void seek(std::int64_t tick);
    /// In a pause. The ticks after the present one are dropped.
    void intervene(const Intervention& change);
    void stop();
    /// Stops, and drops the timeline.
    void forget();
    /// Holds a running game still, with its picture, until it is paused.
    void freeze();

    double speed() const { return m_speed; }
    void setSpeed(double speed);
    /// Play pauses on the first tick of an encounter that this accepts. Null for none.
    void pauseAt(std::function<bool(const Encounter&)> matches) { m_pausesAt = std::move(matches); }

    Phase phase() const { return m_phase; }
    bool canPlay() const { return m_view.scene() != nullptr; }
    /// Null unless time runs.
    Game* game() const { return m_game.get(); }
    /// Null before the first play of a map.
    Timeline* timeline() const { return m_timeline.get(); }
    /// The path that "run again" replaced; otherwise empty.
    const std::deque<Timeline::Sample>& formerPath() const { return m_formerPath; }
    std::optional<std::int64_t> parting() const { return m_parting; }

    bool hasWalk() const { return m_timeline || m_orphanedWalk; }
    /// The latest play as a file holds it, with its hashes on the map as it is now.
    Walk lastWalk() const;
    /// The state in which time last stopped running.
    const State& lastState() const { return m_lastState; }

signals:
    /// These two bracket each change of the timeline other than its growth.
    void timelineAboutToReset();
    void timelineReset();
    /// The timeline's present tick has changed. While time runs, it is emitted every few ticks.
    void tickChanged();
    /// After each tick that the user plays, while `game` holds it.
    void played();
    /// The phase or the speed has changed.
    void phaseChanged();
    /// Asks for the camera to show the paused player from outside.
    void overviewRequested();
    /// While time runs, the game has the keyboard and no shortcut works by itself.
    void unboundKeyPressed(QKeyCombination keys);

private:
    void startAt(const Placement& start);
    void replaceTimeline(std::unique_ptr<Timeline> timeline);
    void dropLaterTicks();
    void run(Phase phase);
    void enter(Phase phase);
    void checkForPause();

    Workspace& m_workspace;
    PerspectiveView& m_view;
    std::unique_ptr<Timeline> m_timeline;
    std::unique_ptr<Game> m_game;
    Phase m_phase = Phase::Stopped;
    double m_speed = 1;
    std::function<bool(const Encounter&)> m_pausesAt;
    /// The name and the expectations of the walk that was opened, until the user takes it over.
    Walk m_opened;
    std::deque<Timeline::Sample> m_formerPath;
    std::optional<std::int64_t> m_parting;
    /// The walk of a timeline that has been dropped.
    std::optional<Walk> m_orphanedWalk;
    State m_lastState;
};

} // namespace brushwalk
