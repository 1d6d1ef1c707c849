#pragma once

#include "ui/views/FlatBackdrop.h"
#include "ui/views/ViewInput.h"

#include <QTimer>
#include <QWidget>

namespace brushwalk {

/// A 2D view down one axis.
class FlatView : public QWidget {
    Q_OBJECT

public:
    FlatView(Workspace& workspace, int axis, QString title);

    Viewpoint viewpoint() const;
    /// False while a large map is still being painted.
    bool isComplete() const { return m_isComplete && !m_fadeDelay.isActive(); }
    /// `scale` is in pixels to a unit.
    void lookAt(const Vec3& center, double scale);
    /// Centres the view on the place once that has left its middle.
    void follow(const Vec3& place);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void frame(const Bounds& bounds);
    void refocus();
    /// True if the event works a grip of the section.
    bool dragSection(const QEvent& event);
    void repaintMap();
    void repaintRegion(const Bounds& region);

    Workspace& m_workspace;
    int m_axis;
    QString m_title;
    ViewInput m_input;
    Vec3 m_center{0};
    /// Pixels to a unit.
    double m_scale = 0.25;
    /// What the view keeps fitted to its size, until the user takes over.
    std::optional<Bounds> m_framed;
    QPointF m_lastMouse;
    FlatBackdrop m_backdrop{m_workspace};
    bool m_isComplete = false;
    /// A new fade repaints the whole map, so it waits for the camera to rest.
    QTimer m_fadeDelay;
    /// The map's bounds, which are slow to measure; none after an edit that reaches beyond them.
    Bounds m_extent = Bounds::none();
    /// Which of `gripsOf` is held, and how far from its plane.
    std::optional<std::pair<std::size_t, double>> m_heldGrip;
};

} // namespace brushwalk
