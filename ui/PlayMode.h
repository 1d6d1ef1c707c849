#pragma once

#include "runtime/play/Game.h"
#include "ui/ImpactModel.h"
#include "ui/views/PerspectiveView.h"

namespace brushwalk {

/// Runs the runtime's own Game in the 3D view, on the document as it is.
class PlayMode : public QObject {
    Q_OBJECT

public:
    PlayMode(Workspace& workspace, PerspectiveView& view, ImpactModel& impacts);

    /// From the selected spawn, else the first, else the camera.
    void playFromSpawn();
    void playFromCamera();
    Result<void> replay(const Walk& walk);
    void stop();

    /// Null outside play.
    const Game* game() const { return m_game.get(); }
    /// The inputs of the latest play that has ended, and the state in which it ended.
    const std::optional<Walk>& lastWalk() const { return m_lastWalk; }
    const State& lastState() const { return m_lastState; }

private:
    void start(Game::Options options);
    void markPlayer();

    Workspace& m_workspace;
    PerspectiveView& m_view;
    ImpactModel& m_impacts;
    std::unique_ptr<Game> m_game;
    std::optional<Walk> m_lastWalk;
    State m_lastState;
};

} // namespace brushwalk
