#pragma once

#include "ui/walktest/PlayMode.h"

namespace brushwalk {

/// Shows a play in the views: its path, its player and movers, and the camera on a paused one.
class PlayDisplay : public QObject {
    Q_OBJECT

public:
    PlayDisplay(Workspace& workspace, PerspectiveView& view, PlayMode& play);

    bool isOrbiting() const { return m_camera == Camera::Orbit; }
    /// Orbits the camera around the paused player or, with false, returns it to the player's view.
    void setOrbiting(bool orbiting);

signals:
    void orbitingChanged();

private:
    /// What the editor's camera does while play is paused.
    enum class Camera : std::uint8_t { Players, Orbit, Free };

    void followPhase();
    void markPaths();
    void markPlayer();
    void poseMovers();
    void moveCamera();
    void followOrbit();
    void showOrbit(const CameraPose& pose);

    Workspace& m_workspace;
    PerspectiveView& m_view;
    PlayMode& m_play;
    Camera m_camera = Camera::Players;
    /// Where the editor's camera was before it took the player's place.
    std::optional<CameraPose> m_editorPose;
    /// How far the orbit would be from the player without walls, and how far it is.
    double m_orbitWanted = 0;
    double m_orbitShown = 0;
    bool m_posesMovers = false;
};

} // namespace brushwalk
