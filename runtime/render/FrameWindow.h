#pragma once

#include <QTimer>
#include <QWindow>

#include <functional>
#include <memory>

namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QCamera;
class QFrameGraphNode;
} // namespace Qt3DRender

namespace brushwalk {

/// A window for Qt3D whose frames we start ourselves, so that work can be done once before each and its time is known.
class FrameWindow : public QWindow {
public:
    /// `turn` is called up to 60 times a second once the window has been shown, and should call `draw`.
    explicit FrameWindow(std::function<void()> turn);
    ~FrameWindow() override;

    /// It owns the scene's nodes.
    Qt3DCore::QEntity* root() const { return m_root; }
    Qt3DRender::QCamera* camera() const { return m_camera; }
    /// Its top node must be a surface selector. Call it once, before the window is shown.
    void setFrameGraph(Qt3DRender::QFrameGraphNode* graph);

    /// False while it, or a window that holds it, is hidden, minimised or on another desktop.
    bool isOnScreen() const;
    /// Draws a frame if any node has changed since the last.
    void draw();

protected:
    void showEvent(QShowEvent* event) override;
    void exposeEvent(QExposeEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::unique_ptr<Qt3DCore::QAspectEngine> m_engine;
    Qt3DCore::QEntity* m_root;
    Qt3DRender::QCamera* m_camera;
    /// An empty entity that is toggled to force the next frame to be drawn.
    Qt3DCore::QEntity* m_nudge;
    QTimer m_turns;
};

} // namespace brushwalk
