#pragma once

#include "runtime/play/HeldKeys.h"
#include "runtime/play/PointerLock.h"
#include "ui/views/FlyCamera.h"
#include "ui/views/FlyKeys.h"
#include "ui/views/ViewInput.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace brushwalk {

/// The 3D view or, without OpenGL, a message in its place.
class PerspectiveView : public QWidget {
    Q_OBJECT

public:
    explicit PerspectiveView(Workspace& workspace);
    ~PerspectiveView() override;

    /// Null without OpenGL.
    SceneView* scene() const { return m_scene.get(); }
    const CameraPose& pose() const { return m_camera.pose(); }
    Viewpoint viewpoint() const;
    void takeKeyboard();
    void setPose(const CameraPose& pose);
    /// As if the user had flown there.
    void goTo(const CameraPose& pose);
    const std::optional<Vec3>& orbitCenter() const { return m_orbitCenter; }
    /// While there is one, a right drag orbits it in place of looking around.
    void setOrbitCenter(const std::optional<Vec3>& center) { m_orbitCenter = center; }

signals:
    /// Emitted when the user moves the camera, and not for `setPose`.
    void cameraMoved();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void followWorkspace();
    void showMap();
    void showEntityModels();
    void showGrid();
    void showCamera();
    void showMovedCamera();
    void showTags();
    /// The paint on floors, less what a section hides.
    void showPaint();
    void pressButton(const QMouseEvent& event);
    void dragCamera(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    bool isFlyKey(const QKeyEvent& event);
    bool outranksShortcut(const QKeyEvent& event) const;
    void pressFlyKey(const QKeyEvent& event);
    void fly();
    void letGo();

    Workspace& m_workspace;
    std::unique_ptr<SceneView> m_scene;
    QWidget* m_container = nullptr;
    ViewInput m_input;
    FlyCamera m_camera;
    /// Read again at each key, since the user may have changed them.
    std::vector<FlyKey> m_flyKeys;
    HeldKeys m_keys;
    QTimer m_flightTimer;
    QElapsedTimer m_sinceFlight;
    QPoint m_lastMouse;
    std::optional<PointerLock> m_lock;
    std::optional<Vec3> m_orbitPivot;
    std::optional<Vec3> m_orbitCenter;
    Overlay m_gizmo;
    Overlay m_billboards;
    /// The entities whose models are drawn in place of their markers.
    std::set<Id> m_modelled;
};

} // namespace brushwalk
